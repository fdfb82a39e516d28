// Interpolates the light of the irradiance probes that can see a point.
#ifndef ORIEL_RENDER_IRRADIANCE_CACHED_LIGHT_GLSL
#define ORIEL_RENDER_IRRADIANCE_CACHED_LIGHT_GLSL

#include "render/irradiance/probe_lattice.glsl"
#include "render/irradiance/probe_maps.glsl"

// In spacings. A probe gains its weight over this height above a surface's plane.
const float least_probe_height = 0.2;
// In spacings: how far back along its ray a point is tested, which takes it out of creases.
const float visibility_retreat = 0.35;
// The far corners of a cell keep this much weight along each axis, for where only they can be seen.
const float least_corner_share = 0.05;
// Probes whose weights sum to less than this are trusted only in part.
const float trusted_weight = 0.002;

// As IrradianceProbe::light, for three directions.
struct CachedLight {
    vec4 front;
    vec4 gloss;
    vec4 back;
};

const CachedLight open_sky = CachedLight(vec4(0, 0, 0, 1), vec4(0, 0, 0, 1), vec4(0, 0, 0, 1));
const CachedLight no_cached_light = CachedLight(vec4(0), vec4(0), vec4(0));

void add_weighted(inout CachedLight sum, CachedLight light, float weight) {
    sum.front += light.front * weight;
    sum.gloss += light.gloss * weight;
    sum.back += light.back * weight;
}

// Of the coarser of the two lattices that light a point.
float coarser_share_of(float level) {
    return max(fract(level) - 1 + level_overlap, 0) / level_overlap;
}

// Of a cell's corner, for a point within the cell.
float corner_weight(vec3 point, uint corner) {
    const vec3 shares = clamp(point, least_corner_share, 1 - least_corner_share);
    const vec3 nearness = mix(1 - shares, shares, vec3(corner_offset(corner)));
    return nearness.x * nearness.y * nearness.z;
}

// Adds the probes of one level, and returns the sum of their weights.
float gather_probes(CacheAccess cache, uvec2 domain, ViewRow view, CachePoint point, int level, MapTaps taps[3],
                    inout CachedLight sum) {
    const LatticePlace place = place_in_lattice(view, point.position, level);
    const vec3 lifted = place.offset + point.normal * cell_lift;
    const vec3 cell = floor(lifted);
    const uint entry = find_entry(cache.cells, lattice_key(domain, level, ivec3(place.origin) + ivec3(cell)));
    if (entry == no_entry) return 0;
    const vec3 way = ldexp(point.clear_way, ivec3(-level));
    const vec3 retreat = way * min(visibility_retreat * inversesqrt(max(dot(way, way), 1e-20)), 0.5);

    float total = 0;
    [[dont_unroll]] for (uint corner = 0; corner < 8; ++corner) {
        const vec3 from_probe = place.offset - cell - corner_offset(corner);
        const float height = -dot(from_probe, point.normal);
        const uint probe = cache.cell_probes.at[entry].corners[corner];
        // Slots are below 2^31. A cell that overflowed its queue still has the marks of its requests.
        if (height <= 0 || int(probe) < 0 || !probe_sees(cache.probes, probe, from_probe + retreat)) continue;
        const float weight = corner_weight(lifted - cell, corner) * min(height / least_probe_height, 1);
        add_weighted(sum,
                     CachedLight(probe_light(cache.probes, probe, taps[0]), probe_light(cache.probes, probe, taps[1]),
                                 probe_light(cache.probes, probe, taps[2])),
                     weight);
        total += weight;
    }
    return total;
}

// The columns of `directions` are those of the three members. `confidence` falls to 0 where no probe can see the point,
// and the light has been multiplied by it.
CachedLight cached_light_at(CacheAccess cache, uint view_index, ViewRow view, CachePoint point, mat3 directions,
                            out float confidence) {
    const MapTaps taps[3] = {taps_toward(directions[0], irradiance_side), taps_toward(directions[1], irradiance_side),
                             taps_toward(directions[2], irradiance_side)};
    const int finest = int(floor(point.level));
    const float coarser_share = coarser_share_of(point.level);
    CachedLight sum = no_cached_light;
    float total = 0;
    [[dont_unroll]] for (int level = finest; level <= finest + int(coarser_share > 0); ++level) {
        CachedLight own = no_cached_light;
        const float weight = gather_probes(cache, cache.views.at[view_index].domain, view, point, level, taps, own);
        const float share = (level == finest ? 1 - coarser_share : coarser_share) / max(weight, trusted_weight);
        add_weighted(sum, own, share);
        total += weight * share;
    }
    // One level makes up for the other, if that is hidden.
    const float least_total = 0.25;
    confidence = min(total / least_total, 1);
    CachedLight light = no_cached_light;
    add_weighted(light, sum, 1 / max(total, least_total));
    return light;
}

#endif
