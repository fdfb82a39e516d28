// A subgroup asks for the probes of one point of a view's ambient volume. Those stand so far apart that their blockers
// could miss a whole house, so a ray goes to each. A point that sees none retreats toward the eye, where they stand
// closer.
#version 460
#include "render/cached/request.glsl"

const bool stops_at_blocker = true;

#include "render/irradiance/ambient_volume.glsl"
#include "render/ray/traverse.glsl"

// Of the way to what a ray meets.
const float first_slice_share = 0.95;
// Each halves the point's depth, and quarters its confidence.
const int most_retreats = 6;

float first_slice_depth(CacheView own, ViewRow view, ivec2 pixel) {
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth > 0) return view_distance(view, depth) * first_slice_share;
    return distance(own.bounds_center, view.origin_high) + own.bounds_radius;
}

// Writes the weights of a row of taps, and returns a bit for each that is not 0.
uint weigh_taps(uint row, uint view_index, ViewRow view, vec3 position, float level) {
    uint seen = 0;
    [[dont_unroll]] for (uint tap = gl_SubgroupInvocationID; tap < 16; tap += lane_count) {
        const int own_level = int(floor(level)) + int(tap / 8);
        const vec3 within = fract(place_in_lattice(view, position, own_level).offset);
        float weight =
            corner_weight(within, tap % 8) * (tap < 8 ? 1 - coarser_share_of(level) : coarser_share_of(level));
        const vec3 way = ldexp(corner_offset(tap % 8) - within, ivec3(own_level));
        if (weight > 0 &&
            trace(ray_in_view(view_index, position, way + 1e-20, vec2(0, 1), meets_casters)).instance != no_instance)
            weight = 0;
        p.volume_taps.at[row].weights[tap] = weight;
        seen |= uint(weight > 0) << tap;
    }
    return subgroupOr(seen);
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const ViewRow view = p.rays.views.at[view_index];
    const CacheView own = p.cache.views.at[view_index];
    const ivec2 rays = volume_rays_of(own, view);
    const int ray = int(subgroup_index() / p.cache.volume_slices);
    const int slice = int(subgroup_index() % p.cache.volume_slices);
    if (ray >= rays.x * rays.y) return;

    const uint row = view_index * p.cache.volume_rays * p.cache.volume_slices + subgroup_index();
    const ivec2 pixel = ivec2(ray % rays.x, ray / rays.x) * (view.size - 1) / (rays - 1);
    const float depth = ldexp(max(first_slice_depth(own, view, pixel), 1e-20), -slice);
    vec3 position;
    float level;
    uint seen = 0;
    int retreats = -1;
    [[dont_unroll]] while (seen == 0 && retreats < most_retreats) {
        position = point_ahead(view, pixel, ldexp(depth, -++retreats));
        level = level_for(volume_coarseness * probe_metres(own, view, position));
        seen = weigh_taps(row, view_index, view, position, level);
    }
    if (!subgroupElect()) return;
    p.volume_taps.at[row].confidence = ldexp(1.0, -2 * retreats);
    p.volume_taps.at[row].depth = depth;
    for (int coarser = 0; coarser < 2; ++coarser) {
        const int own_level = int(floor(level)) + coarser;
        const LatticePlace place = place_in_lattice(view, position, own_level);
        const uint corners = seen >> 8 * coarser & 0xff;
        p.volume_taps.at[row].cells[coarser] =
            corners != 0 ? request_cell(view_index, own_level, place.origin + ivec3(floor(place.offset)), corners)
                         : no_entry;
    }
}
