// A workgroup makes the SunHulls of one replica for one sun.
#version 460

#include "render/ray/sun_map.glsl"
#include "render/worlds/worlds_data.h"

layout(local_size_x = 128) in;

layout(push_constant, scalar) uniform Push {
    FitHullsParameters p;
};

#include "render/worlds/leaf_order.glsl"

const vec4 no_shade = vec4(vec2(1e30), vec2(-1e30));

// The lowest and the highest place on the map that each hull may shade.
shared vec4 shades[most_hulls];

// From the middle of an instance's box to three of its faces. One that is displaced, or flattened or sheared by much,
// gets the box along the world's axes.
mat3 half_axes(Instance instance, ReplicaBox box) {
    const mat3 linear = transpose(mat3(instance.rows[0].xyz, instance.rows[1].xyz, instance.rows[2].xyz));
    const vec3 lengths = vec3(length(linear[0]), length(linear[1]), length(linear[2]));
    const bool is_regular = p.materials.at[instance.material].reach == 0 &&
                            abs(determinant(linear)) > 0.1 * lengths.x * lengths.y * lengths.z;
    const mat3 ways = is_regular ? mat3(linear[0] / lengths.x, linear[1] / lengths.y, linear[2] / lengths.z) : mat3(1);
    const vec3 rounding = vec3(0.002 * length(box.high - box.low) + 1e-5 * length(box.high));
    const vec3 sides =
        (is_regular ? p.meshes.at[instance.mesh].box_half_size * lengths : (box.high - box.low) / 2) + rounding;
    return mat3(ways[0] * sides.x, ways[1] * sides.y, ways[2] * sides.z);
}

InstanceHull hull_of(SunMap map, uint replica, uint slot, out vec4 shade) {
    const float rounding_texels = 0.01;
    const ReplicaBox box = p.boxes.at[replica * p.slot_count + slot];
    const Instance instance = p.instances.at[p.first_instance + replica * p.slot_count + slot];
    if (box.root == 0 || (instance.flags & instance_shadowless) != 0) {
        shade = no_shade;
        return InstanceHull(vec4[3](vec4(0), vec4(0), vec4(0)), 0, 0, uvec2(0));
    }
    const vec3 center = (box.low + box.high) / 2;
    const mat3 axes = half_axes(instance, box);
    const mat3 rows = transpose(inverse(axes));
    const vec3 offset = -center * rows;

    const vec3 middle = place_on(map, center + ((p.anchor_high - map.center_high) + (p.anchor_low - map.center_low)));
    const vec3 extent =
        abs(place_on(map, axes[0])) + abs(place_on(map, axes[1])) + abs(place_on(map, axes[2])) + rounding_texels;
    const float top = middle.z + extent.z;
    const vec2 reach = extent.xy + map.sun_radius * max(top + map.reach * map.texels_per_metre, 2 * extent.z);
    shade = vec4(middle.xy - reach, middle.xy + reach);
    return InstanceHull(vec4[3](vec4(rows[0], offset.x), vec4(rows[1], offset.y), vec4(rows[2], offset.z)),
                        p.first_leaf + leaf_rank(replica, slot) * instance_units, top, uvec2(0));
}

// Spans the shades, as far as they lie on the map, and leaves the outermost slabs empty.
vec4 grid_over_shades(SunMap map) {
    vec4 all = no_shade;
    for (uint slot = 0; slot < p.slot_count; ++slot)
        all = vec4(min(all.xy, shades[slot].xy), max(all.zw, shades[slot].zw));
    all = clamp(all, -0.5 * map.side, 0.5 * map.side);
    const vec2 slab = max(all.zw - all.xy, 1e-3) / (sun_slabs - 3);
    return vec4(all.xy - 1.5 * slab, 1 / slab);
}

void main() {
    const uint replica = gl_WorkGroupID.x;
    const uint row = replica * most_mapped_suns + gl_WorkGroupID.y;
    const uint thread = gl_LocalInvocationIndex;
    const SunMap map = SunMaps(sun_map_at(uint64_t(p.maps), gl_WorkGroupID.y)).at[0];
    if (thread < p.slot_count) {
        vec4 shade;
        p.hulls.at[row].hulls[thread] = hull_of(map, replica, thread, shade);
        shades[thread] = shade;
    }
    barrier();

    const vec4 grid = grid_over_shades(map);
    if (thread == 0) p.hulls.at[row].grid = grid;
    for (uint slab = thread; slab < 2 * sun_slabs; slab += gl_WorkGroupSize.x) {
        uint mask = 0;
        for (uint slot = 0; slot < p.slot_count; ++slot) {
            const uint first = slabs_at(grid, shades[slot].xy)[slab / sun_slabs];
            const uint last = slabs_at(grid, shades[slot].zw)[slab / sun_slabs];
            mask |= uint(slab % sun_slabs >= first && slab % sun_slabs <= last) << slot;
        }
        p.hulls.at[row].masks[slab] = mask;
    }
}
