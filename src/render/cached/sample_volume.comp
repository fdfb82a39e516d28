// With a thread for each point of each view's ambient volume, asks for its probes, or later reads them.
#version 460
#include "render/cached/request.glsl"
#include "render/irradiance/ambient_volume.glsl"

layout(constant_id = 2) const bool requests = false;

// Of the way to what a ray meets.
const float first_slice_share = 0.95;

float first_slice_depth(CacheView own, ViewRow view, ivec2 pixel) {
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth > 0) return view_distance(view, depth) * first_slice_share;
    return distance(own.bounds_center, view.origin_high) + own.bounds_radius;
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const ViewRow view = p.rays.views.at[view_index];
    const CacheView own = p.cache.views.at[view_index];
    const ivec2 rays = volume_rays_of(own, view);
    const int ray = int(thread_index() / p.cache.volume_slices);
    const int slice = int(thread_index() % p.cache.volume_slices);
    if (ray >= rays.x * rays.y) return;

    const ivec2 pixel = ivec2(ray % rays.x, ray / rays.x) * (view.size - 1) / (rays - 1);
    const float depth = ldexp(max(first_slice_depth(own, view, pixel), 1e-20), -slice);
    const vec3 position = point_ahead(view, pixel, depth);
    const CachePoint point = seen_point(own, view, position, vec3(0), volume_coarseness);
    if (requests) {
        request_probes(view_index, view, point);
        return;
    }
    const uint cube = (view_index * p.cache.volume_rays + ray) * p.cache.volume_slices + slice;
    float confidence;
    [[dont_unroll]] for (uint side = 0; side < 2; ++side) {
        const CachedLight light =
            cached_light_at(p.cache, view_index, view, point, mat3(side == 0 ? 1 : -1), confidence);
        p.cache.volume.at[cube].faces[side] = light.front;
        p.cache.volume.at[cube].faces[2 + side] = light.gloss;
        p.cache.volume.at[cube].faces[4 + side] = light.back;
    }
    p.cache.volume.at[cube].confidence = confidence;
    p.cache.volume.at[cube].depth = depth;
}
