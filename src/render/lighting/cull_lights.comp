// Fills the light grid: a thread for each slab of a view and each word of 32 lights. It errs toward "reaches".
#version 460

#include "render/lighting/light_grid.glsl"
#include "render/view.glsl"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push {
    CullLightsParameters p;
};

// Of a light's range and its distance: room for rounding, here and in the pixel's position.
const float rounding = 1e-4;
const float boundless = 3e38;

shared vec4 spheres[32];

vec4 bounding_sphere(View view, PunctualLight light) {
    if ((light.flags & light_directional) != 0 || light.inverse_range == 0) return vec4(0, 0, 0, boundless);
    vec3 center = from_origin(view, light.position_high, light.position_low);
    float radius = 1 / light.inverse_range;
    const float margin = rounding * (radius + length(center));
    if (light.cone_scale > 0) {
        // A narrow cone has its tip on the sphere, and a wide one its rim for the equator.
        const float cosine = clamp(-light.cone_offset / light.cone_scale - rounding, 0, 1);
        const bool narrow = cosine * cosine > 0.5;
        center -= light.backward * radius * (narrow ? 0.5 / cosine : cosine);
        radius *= narrow ? 0.5 / cosine : sqrt(1 - cosine * cosine);
    }
    return vec4(center, radius + margin);
}

// Where a row of the projection is `pixels`, facing the higher ones.
vec4 plane_at(View view, vec4 row, float pixels) {
    const vec4 plane = row - pixels * view.clip_from_world.w;
    return plane / length(plane.xyz);
}

uint lights_in_band(View view, uint axis, uint band, uint count) {
    const vec4 row = axis == 0 ? view.clip_from_world.x : view.clip_from_world.y;
    const float start = float(band * grid_tile_size) - view.center[axis];
    const vec4 first = plane_at(view, row, start);
    const vec4 last = -plane_at(view, row, start + grid_tile_size);
    uint bits = 0;
    for (uint i = 0; i < count; ++i) {
        const vec4 center = vec4(spheres[i].xyz, 1);
        if (min(dot(first, center), dot(last, center)) >= -spheres[i].w) bits |= 1u << i;
    }
    return bits;
}

uint lights_in_slice(View view, GridLayout grid, uint slice, uint count) {
    uint bits = 0;
    for (uint i = 0; i < count; ++i) {
        const float ahead = dot(view.forward, spheres[i].xyz);
        const float radius = spheres[i].w;
        if (radius == boundless ||
            (slice_at(grid, view, ahead - radius) <= slice && slice <= slice_at(grid, view, ahead + radius))) {
            bits |= 1u << i;
        }
    }
    return bits;
}

void main() {
    const GridLayout grid = p.layouts.at[gl_WorkGroupID.z];
    const uint word = gl_WorkGroupID.y;
    if (word >= grid.light_words) return;
    const View view = p.views.at[gl_WorkGroupID.z];
    const WorldLighting world = p.worlds.at[view.world];
    const uint count = min(world.light_count - word * 32, 32);
    const uint thread = gl_LocalInvocationID.x;
    if (thread < count) spheres[thread] = bounding_sphere(view, p.lights.at[world.first_light + word * 32 + thread]);
    barrier();

    const uint slab = gl_GlobalInvocationID.x;
    const uint bands = grid.slabs.x + grid.slabs.y;
    if (slab >= bands + grid.slabs.z) return;
    const uint axis = slab < grid.slabs.x ? 0 : 1;
    const uint bits = slab < bands ? lights_in_band(view, axis, slab - axis * grid.slabs.x, count)
                                   : lights_in_slice(view, grid, slab - bands, count);
    if (bits == 0) return;
    const uint first = grid.first_word + slab * slab_words(grid.light_words);
    p.masks.at[first + word] = bits;
    atomicOr(p.masks.at[first + grid.light_words + word / 32], 1u << word % 32);
}
