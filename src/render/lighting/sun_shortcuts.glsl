// What can be said of a sun's shadow ray without walking a tree. The shader declares `p.rays`, and has included
// traverse.glsl.
#ifndef ORIEL_RENDER_LIGHTING_SUN_SHORTCUTS_GLSL
#define ORIEL_RENDER_LIGHTING_SUN_SHORTCUTS_GLSL

#include "render/ray/sun_map.glsl"
#include "render/shadow/shadow.glsl"

const bool has_hulls = (ray_features & rays_have_hulls) != 0;

// A ray's outlook is one of these, or else a bit for each of its replica's hulls that it passes through.
const uint ray_is_free = 0;
const uint ray_is_blocked = ~2u;
const uint ray_may_meet_replica = ~1u;  // and nothing of its world
const uint ray_may_meet_anything = ~0u;

// The map can say if a pixel spans some texels, and the four around the ray's start agree. Each is compared with the
// receiver's plane, so no bias moves the shadow.
uint ask_sun_map(uint64_t address, Receiver receiver, vec3 place) {
    const float least_texels = 2;
    const float tolerance_texels = 0.25;
    const SunMap map = SunMaps(address).at[0];
    const vec3 normal = receiver.normal * map.axes;
    const vec2 corner = floor(place.xy - 0.5);
    const float outermost = max(abs(corner.x + 1), abs(corner.y + 1));
    if (outermost > map.side / 2 + 1) return ray_is_free;
    if (outermost >= map.side / 2 || normal.z < least_plane_cosine ||
        receiver.pixel_metres * map.texels_per_metre < least_texels) {
        return ray_may_meet_anything;
    }
    const uvec2 texel = uvec2(corner + map.side / 2);
    const uint word = sun_map_words + texel.y * map.side + texel.x;
    Words words = Words(address);
    const uvec4 bits =
        uvec4(words.at[word], words.at[word + 1], words.at[word + map.side], words.at[word + map.side + 1]);
    const vec4 heights = uintBitsToFloat(bits);
    const vec2 slope = -normal.xy / normal.z;
    const float first = place.z + dot(slope, corner + 0.5 - place.xy) + tolerance_texels;
    const bvec4 are_above = greaterThan(heights, first + vec4(0, slope.x, slope.y, slope.x + slope.y));
    return all(are_above) && (bits & 1) == uvec4(0) ? ray_is_blocked
           : any(are_above)                         ? ray_may_meet_anything
                                                    : ray_is_free;
}

bool meets_box(InstanceHull hull, vec3 origin, vec3 direction) {
    const mat3x4 rows = mat3x4(hull.rows[0], hull.rows[1], hull.rows[2]);
    const vec3 way = vec4(direction, 0) * rows;
    const vec3 slowness = 1 / max(abs(way), 1e-18);
    const vec3 middles = -(vec4(origin, 1) * rows) * mix(slowness, -slowness, lessThan(way, vec3(0)));
    return max(largest_of(middles - slowness), 0) <= least_of(middles + slowness);
}

uint hulls_on_ray(uint view_index, uvec2 slabs, vec3 start, vec3 direction) {
    const RayWorld replica = world_of(view_index, true);
    SunHullsRows own = SunHullsRows(replica.shortcut);
    uint met = own.at[0].masks[slabs.x] & own.at[0].masks[sun_slabs + slabs.y];
    const vec3 origin = start - from_origin(p.rays.views.at[view_index], replica.anchor_high, replica.anchor_low);
    for (uint left = met; left != 0; left &= left - 1) {
        if (!meets_box(own.at[0].hulls[max(findLSB(left), 0)], origin, direction)) met ^= left & -left;
    }
    return met;
}

uint foresee_ray(uint view_index, Receiver receiver, vec3 start, vec3 to_light) {
    if ((ray_features & rays_have_sun_map) == 0) return ray_may_meet_anything;
    const uint64_t address = world_of(view_index, false).shortcut;
    const SunMap map = SunMaps(address).at[0];
    if (to_light != map.axes[2]) return ray_may_meet_anything;
    const vec3 place = place_on(map, start - from_origin(p.rays.views.at[view_index], map.center_high, map.center_low));
    const uint answer = ask_sun_map(address, receiver, place);
    if (answer != ray_is_free || !walks_two_trees) return answer;
    return has_hulls ? hulls_on_ray(view_index, slabs_at(map, place.xy), start, to_light) : ray_may_meet_replica;
}

#endif
