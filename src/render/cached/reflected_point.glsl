// Where a reflected ray has met a triangle. The shader declares `p.rays`.
#ifndef ORIEL_RENDER_CACHED_REFLECTED_POINT_GLSL
#define ORIEL_RENDER_CACHED_REFLECTED_POINT_GLSL

#include "render/irradiance/probe_lattice.glsl"
#include "render/screen_space/screen_data.h"

// The rays of a lobe with a wider alpha go far apart, and what they meet can do with fewer probes.
const float sharp_alpha = 0.005;

// The width of the ray's cone at some distance.
float reflected_width(ViewRow view, ReflectionRay ray, float distance) {
    return pixel_size(view, length(ray.origin) + distance) + ray.alpha * distance / 4;
}

// Of the probes at the ray's end, unless that lies in a narrow passage.
float usual_spacing(CacheView own, ViewRow view, ReflectionRay ray, float distance) {
    const float coarseness = ray.alpha > sharp_alpha ? 2 : 1;
    return coarseness * own.probe_pixels * pixel_size(view, length(ray.origin) + distance);
}

CachePoint reflected_point(ReflectionRay ray, float distance, Triangle triangle) {
    const mat2x3 edges = world_edges(triangle);
    const vec3 face = unit_or(cross(edges[0], edges[1]), ray.direction);
    return CachePoint(ray.origin + ray.direction * distance, dot(face, ray.direction) > 0 ? -face : face,
                      -ray.direction * distance, level_for(ray.probe_spacing));
}

#endif
