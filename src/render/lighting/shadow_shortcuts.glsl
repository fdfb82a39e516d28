// What can be said of a shadow ray without walking a tree. The shader declares `p.rays`, and has included
// traverse.glsl.
#ifndef ORIEL_RENDER_LIGHTING_SHADOW_SHORTCUTS_GLSL
#define ORIEL_RENDER_LIGHTING_SHADOW_SHORTCUTS_GLSL

#extension GL_KHR_shader_subgroup_vote : require

#include "render/ray/sun_map.glsl"
#include "render/shadow/shadow.glsl"

const bool has_hulls = (ray_features & rays_have_hulls) != 0;
const bool has_soft_sun = (ray_features & rays_have_soft_sun) != 0;
// A material that moves its vertices may take them beyond the bounds.
const bool knows_bounds = uint((ray_features & rays_know_bounds) != 0) * uint(!any_graph_offset) != 0;
const uint mapped_suns = ray_features >> mapped_suns_shift;
const uint no_mapped_sun = most_mapped_suns;

// A penumbra that is narrower than this many pixels is not worth more than one ray.
const float least_penumbra_pixels = 2;

// A ray's outlook is one of these, or else a bit for each of its replica's hulls that it passes through.
const uint ray_is_free = 0;
const uint ray_may_lie_in_penumbra = ~3u;
const uint ray_is_blocked = ~2u;
const uint ray_may_meet_replica = ~1u;  // and nothing of its world
const uint ray_may_meet_anything = ~0u;

uint64_t address_of_sun_map(uint view_index, uint sun) {
    return sun_map_at(world_of(view_index, false).shortcut, sun);
}

SunHullsRows hulls_of(uint view_index, uint sun) {
    return SunHullsRows(world_of(view_index, true).shortcut + sun * sun_hulls_bytes);
}

uint find_mapped_sun(uint view_index, vec3 to_light) {
    [[unroll]] for (uint sun = 0; sun < mapped_suns; ++sun) {
        if (to_light == SunMaps(address_of_sun_map(view_index, sun)).at[0].axes[2]) return sun;
    }
    return no_mapped_sun;
}

// False for a ray that leaves a floor or a table with nothing shared above it, however large that is.
bool meets_world_bounds(uint view_index, vec3 start, vec3 way, float end) {
    if (!knows_bounds) return true;
    const RayWorld world = world_of(view_index, false);
    const vec3 origin = start - from_origin(p.rays.views.at[view_index], world.anchor_high, world.anchor_low);
    const vec3 slowness = 1 / max(abs(way), 1e-18);
    const vec3 inverse = mix(slowness, -slowness, lessThan(way, vec3(0)));
    const vec3 low = (world.bounds[0].xyz - origin) * inverse;
    const vec3 high = (world.bounds[1].xyz - origin) * inverse;
    return max(largest_of(min(low, high)), 0) <= min(least_of(max(low, high)), end);
}

// The outlook of a ray to any light. The test of the replica's root pays only if it spares a pixel the queue.
uint foresee_by_boxes(uint view_index, vec3 start, vec3 way, float end, bool tests_root) {
    if (meets_world_bounds(view_index, start, way, end)) return ray_may_meet_anything;
    if (!walks_two_trees) return ray_is_free;
    if (!tests_root) return ray_may_meet_replica;
    const RayWorld replica = world_of(view_index, true);
    const vec3 origin = start - from_origin(p.rays.views.at[view_index], replica.anchor_high, replica.anchor_low);
    const uint casters = read_quad(replica.root, 1).w >> meets_casters * 8;
    const uint hits = intersect_boxes(local_ray(origin, way, vec3(0)), end, replica.root);
    return (hits & casters) != 0 ? ray_may_meet_replica : ray_is_free;
}

// What a SunMap or some hulls have between a receiver and the sun.
struct Casters {
    uint outlook;
    float top;  // the greatest height among them, on the map
};

const Casters no_casters = Casters(ray_is_free, -1e30);

// From the four texels around a place. Each is compared with the receiver's plane, so no bias moves the shadow.
Casters casters_in_map(uint64_t address, uint side, vec3 place, vec2 slope) {
    const float tolerance_texels = 0.25;
    const vec2 corner = floor(place.xy - 0.5);
    const float outermost = max(abs(corner.x + 1), abs(corner.y + 1));
    if (outermost > side / 2 + 1) return no_casters;
    if (outermost >= side / 2) return Casters(ray_may_meet_anything, no_casters.top);
    const uvec2 texel = uvec2(corner + side / 2);
    const uint word = sun_map_words + texel.y * side + texel.x;
    Words words = Words(address);
    const uvec4 bits = uvec4(words.at[word], words.at[word + 1], words.at[word + side], words.at[word + side + 1]);
    const vec4 heights = uintBitsToFloat(bits);
    const float first = place.z + dot(slope, corner + 0.5 - place.xy) + tolerance_texels;
    const bvec4 are_above = greaterThan(heights, first + vec4(0, slope.x, slope.y, slope.x + slope.y));
    if (!any(are_above)) return no_casters;
    return Casters(all(are_above) && (bits & 1) == uvec4(0) ? ray_is_blocked : ray_may_meet_anything,
                   max(max(heights.x, heights.y), max(heights.z, heights.w)));
}

bool meets_box(InstanceHull hull, vec3 origin, vec3 direction) {
    const mat3x4 rows = mat3x4(hull.rows[0], hull.rows[1], hull.rows[2]);
    const vec3 way = vec4(direction, 0) * rows;
    const vec3 slowness = 1 / max(abs(way), 1e-18);
    const vec3 middles = -(vec4(origin, 1) * rows) * mix(slowness, -slowness, lessThan(way, vec3(0)));
    return max(largest_of(middles - slowness), 0) <= least_of(middles + slowness);
}

// The hulls that rise above `far_height` are tested along `aside` too, and only those count for the top.
Casters casters_among_hulls(uint view_index, uint sun, vec2 place, vec3 start, vec3 to_light, vec3 aside,
                            float far_height) {
    const RayWorld replica = world_of(view_index, true);
    SunHullsRows own = hulls_of(view_index, sun);
    const vec3 origin = start - from_origin(p.rays.views.at[view_index], replica.anchor_high, replica.anchor_low);
    const uvec2 slabs = slabs_at(own.at[0].grid, place);
    Casters casters = no_casters;
    for (uint left = own.at[0].masks[slabs.x] & own.at[0].masks[sun_slabs + slabs.y]; left != 0; left &= left - 1) {
        const InstanceHull hull = own.at[0].hulls[max(findLSB(left), 0)];
        if (meets_box(hull, origin, to_light)) casters.outlook |= left & -left;
        if (has_soft_sun && hull.top > far_height && meets_box(hull, origin, to_light + aside)) casters.top = hull.top;
    }
    return casters;
}

// `aside` leads from the centre of a sun with a size to a random point of it, and is 0 if its shadows are to be hard.
// The lanes of a subgroup then search for far casters together, as percentage-closer soft shadows do (Fernando 2005).
uint foresee_ray(uint view_index, uint sun, Receiver receiver, vec3 start, vec3 aside) {
    const uint64_t address = address_of_sun_map(view_index, sun);
    const SunMap map = SunMaps(address).at[0];
    const vec3 place = place_on(map, start - from_origin(p.rays.views.at[view_index], map.center_high, map.center_low));
    const vec3 normal = receiver.normal * map.axes;
    const vec2 slope = -normal.xy / max(normal.z, least_plane_cosine);
    const Casters ahead = casters_in_map(address, map.side, place, slope);
    // The map can say if a pixel spans some texels.
    const float least_texels = 2;
    const float pixel_texels = receiver.pixel_metres * map.texels_per_metre;
    uint answer = ahead.outlook;
    if (!(normal.z >= least_plane_cosine && pixel_texels >= least_texels)) {
        const bool may_meet = meets_world_bounds(view_index, start, map.axes[2], unlimited_distance);
        answer = may_meet ? ray_may_meet_anything : ray_is_free;
    }

    const bool is_soft = has_soft_sun && aside != vec3(0);
    const float far_height = is_soft ? place.z + least_penumbra_pixels * pixel_texels / (2 * map.sun_radius) : 1e30;
    Casters own = no_casters;
    if (has_hulls && (answer == ray_is_free || is_soft))
        own = casters_among_hulls(view_index, sun, place.xy, start, map.axes[2], aside, far_height);
    if (is_soft) {
        const float highest = ahead.outlook == ray_is_blocked ? ahead.top : map.reach * map.texels_per_metre;
        Casters beside = ahead;
        if (highest > far_height) {
            const vec2 step = (aside * map.axes).xy * (highest - place.z);
            beside = casters_in_map(address, map.side, place + vec3(step, dot(slope, step)), slope);
        }
        const bool is_near_far_caster = subgroupAny(max(max(ahead.top, beside.top), own.top) > far_height);
        const bool sees_sun = subgroupAny(ahead.outlook != ray_is_blocked || beside.outlook != ray_is_blocked);
        if (is_near_far_caster && sees_sun) return ray_may_lie_in_penumbra;
    }
    if (answer != ray_is_free || !walks_two_trees) return answer;
    return has_hulls ? own.outlook : ray_may_meet_replica;
}

#endif
