// Reading and writing the two octahedral maps of an irradiance probe.
#ifndef ORIEL_RENDER_IRRADIANCE_PROBE_MAPS_GLSL
#define ORIEL_RENDER_IRRADIANCE_PROBE_MAPS_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/core/directions.glsl"
#include "render/irradiance/irradiance_data.h"

vec3 texel_direction(uint texel, uint side) {
    return from_octahedron(vec2(texel % side, texel / side) * 2 / (side - 1) - 1);
}

// The four texels around a direction.
struct MapTaps {
    uint first;
    vec2 shares;  // of the next column and of the next row
};

MapTaps taps_toward(vec3 direction, uint side) {
    const vec2 place = (to_octahedron(direction) + 1) * ((side - 1) / 2.0);
    const uvec2 corner = min(uvec2(place), side - 2);
    return MapTaps(corner.y * side + corner.x, place - corner);
}

vec4 probe_light(IrradianceProbes probes, uint probe, MapTaps taps) {
    const uint next_row = taps.first + irradiance_side;
    return mix(mix(probes.at[probe].light[taps.first], probes.at[probe].light[taps.first + 1], taps.shares.x),
               mix(probes.at[probe].light[next_row], probes.at[probe].light[next_row + 1], taps.shares.x),
               taps.shares.y);
}

// A blocker's word has 11 bits for each coordinate of a normal that points away from the probe, and 10 for the plane's
// distance in spacings. The distance of `no_blocker` is beyond every point that a probe lights.
const float blocker_normal_steps = 1023;
const float blocker_distance_step = blocker_reach / 1023;
// In spacings: what those steps can add up to.
const float blocker_tolerance = 0.006;

uint pack_blocker(vec3 normal, float distance) {
    const uvec2 bits = uvec2(round((to_octahedron(normal) + 1) * blocker_normal_steps));
    return bits.x | bits.y << 11 | uint(clamp(round(distance / blocker_distance_step), 0, 1023)) << 22;
}

vec4 unpack_blocker(uint word) {
    return vec4(from_octahedron(vec2(word & 0x7ff, word >> 11 & 0x7ff) / blocker_normal_steps - 1),
                (word >> 22) * blocker_distance_step);
}

// True if a probe sees a point, which is given in spacings from it. A wall between the two is met by some of the four
// rays around the point, however thin it is, and the point lies behind its plane. Unlike a depth, a plane needs no bias
// to let a floor see the probe above it.
bool probe_sees(IrradianceProbes probes, uint probe, vec3 point) {
    const uint first = taps_toward(point + 1e-20, blocker_side).first;
    uvec4 words;
    [[unroll]] for (uint tap = 0; tap < 4; ++tap)
        words[tap] = probes.at[probe].blockers[first + tap % 2 + tap / 2 * blocker_side];
    float depth = 0;
    [[unroll]] for (uint tap = 0; tap < 4; ++tap) {
        const vec4 plane = unpack_blocker(words[tap]);
        depth = max(depth, dot(plane.xyz, point) - plane.w);
    }
    return depth <= blocker_tolerance;
}

#endif
