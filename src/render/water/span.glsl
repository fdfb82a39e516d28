// Reading a WaterSpan.
#ifndef ORIEL_RENDER_WATER_SPAN_GLSL
#define ORIEL_RENDER_WATER_SPAN_GLSL

#include "render/material/fresnel.glsl"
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

#endif
