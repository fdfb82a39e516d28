// The rays of a RayGrid, and filtering between them.
#ifndef ORIEL_RENDER_SKY_RAY_GRID_GLSL
#define ORIEL_RENDER_SKY_RAY_GRID_GLSL

#include "render/core/noise.glsl"
#include "render/core/view.glsl"
#include "render/sky/media_data.h"

// Stands for the distance of a pixel that hits nothing.
const float endless = 1e18;

struct MediaRay {
    vec3 origin;
    vec3 direction;
    float stretch;  // its length for each metre along the view's axis
};

MediaRay media_ray(ViewRow view, vec2 pixel) {
    const vec3 point = view.plane_corner + pixel.x * view.plane_right + pixel.y * view.plane_down;
    return view.orthographic != 0 ? MediaRay(point, view.forward, 1)
                                  : MediaRay(vec3(0), normalize(point), length(point));
}

// From one ray to the next, in pixels.
vec2 ray_spacing(RayGrid grid, ViewRow view) {
    return vec2(max(view.size - 1, 1)) / vec2(grid.size - 1);
}

uint64_t address_of(ViewMedia view_media, RayGrid grid) {
    return uint64_t(view_media) + uint64_t(grid.start) * 16;
}

uint index_in(RayGrid grid, ivec2 ray, uint slice) {
    return (slice * grid.size.y + ray.y) * grid.size.x + ray.x;
}

// Four neighbours in the first slice.
struct Taps {
    uvec4 indices;
    vec4 weights;
};

Taps taps_at(RayGrid grid, vec2 place) {
    const ivec2 low = clamp(ivec2(place), ivec2(0), grid.size - 2);
    const vec2 share = clamp(place - low, 0, 1);
    return Taps(index_in(grid, low, 0) + uvec4(0, 1, grid.size.x, grid.size.x + 1),
                vec4(1 - share.x, share.x, 1 - share.x, share.x) * vec4(vec2(1 - share.y), vec2(share.y)));
}

// It moves on from sample to sample.
float jitter_at(Media media, ivec2 ray) {
    return fract(interleaved_gradient_noise(ray) + media.jitter);
}

float aerial_distance(uint slice) {
    const float share = float(slice) / (aerial_slices - 1);
    return aerial_reach * share * share * share;
}

// Along the view's axis.
float froxel_distance(Fog fog, uint slice) {
    return fog.reach * float(slice * slice) / (fog_slices * fog_slices);
}

// The optical depth of the height fog along a piece of a ray, in closed form.
float height_fog_depth(Fog fog, MediaRay ray, float start, float end) {
    if (fog.falloff == 0) return fog.density * (end - start);
    const float first = ray.origin.y + ray.direction.y * start - fog.height;
    const float rise = abs(ray.direction.y) * (end - start);
    const float lowest = ray.direction.y < 0 ? first - rise : first;
    const float above = ray.direction.y < 0 ? clamp(first, 0, rise) : max(rise + min(first, 0), 0);
    const float way_above = rise > 0 ? above / abs(ray.direction.y) : first >= 0 ? end - start : 0;
    const float way_below = lowest >= 0 ? 0 : rise > 0 ? min(-lowest, rise) / abs(ray.direction.y) : end - start;
    const float scaled = above / fog.falloff;
    const float mean = scaled < 1e-3 ? 1 - scaled / 2 : (1 - exp(-scaled)) / scaled;
    return fog.density * (way_below + way_above * exp(-max(lowest, 0) / fog.falloff) * mean);
}

#endif
