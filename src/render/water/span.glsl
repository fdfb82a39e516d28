// Reading a WaterSpan, and what a boundary of water does to a ray.
#ifndef ORIEL_RENDER_WATER_SPAN_GLSL
#define ORIEL_RENDER_WATER_SPAN_GLSL

#include "render/sky/ray_grid.glsl"
#include "render/water/water_data.h"

const float water_ior = 1.333;

bool enters_surface(WaterSpan span) {
    return (span.flags & span_enters_surface) != 0;
}

bool leaves_surface(WaterSpan span) {
    return (span.flags & span_leaves_surface) != 0;
}

uint body_of(WaterSpan span) {
    return span.flags >> span_body_shift;
}

vec3 point_on(MediaRay ray, float way) {
    return ray.origin + ray.direction * way;
}

// Where rays begin. Near planes are fitted to the geometry, so they do not cut the water.
float way_to_eye(ViewRow view) {
    return view.orthographic != 0 ? min(view.near, 0) : 0;
}

// Along a pixel's ray, to a stored depth.
float way_to(ViewRow view, MediaRay ray, float depth) {
    return depth > 0 ? view_distance(view, depth) * ray.stretch : endless;
}

// Fresnel's, of unpolarized light. `ratio` is the index of refraction beyond the boundary over that before it.
float reflectance(float cosine, float ratio) {
    const float squared = ratio * ratio + cosine * cosine - 1;
    if (squared <= 0) return 1;
    const float root = sqrt(squared);
    const vec2 cosines = cosine * vec2(1, ratio * ratio);
    const vec2 amplitudes = (cosines - root) / (cosines + root);
    return dot(amplitudes, amplitudes) / 2;
}

#endif
