// The bulb or shade of a model's lamp, which does not block that lamp. The shader includes path.glsl.
#ifndef ORIEL_RENDER_PATH_HOUSING_GLSL
#define ORIEL_RENDER_PATH_HOUSING_GLSL

#include "render/ray/bvh.glsl"

bool has_housing(ShadowRay ray) {
    return with_housings && ray.housing != no_lamp;
}

// The corners of its box, from the view's origin.
mat2x3 housing_box(ShadowRay ray) {
    const uint view = view_of_slot(ray.sum / sums_per_path);
    const Lamp lamp = p.lights.at[view].lamps.at[ray.housing];
    const vec3 center = from_origin(p.rays.views.at[view], lamp.light.position_high, lamp.light.position_low);
    return mat2x3(center + lamp.housing_low, center + lamp.housing_high);
}

// Where a ray enters that box.
float distance_to_housing(ShadowRay ray) {
    const mat2x3 box = housing_box(ray);
    const vec3 gaps = mix(box[0] - ray.origin, ray.origin - box[1], lessThan(ray.direction, vec3(0)));
    const vec3 distances = gaps / max(abs(ray.direction), 1e-20);
    return clamp(largest_of(distances), 0, ray.end);
}

#endif
