#ifndef ORIEL_RENDER_AMBIENT_PROBE_DATA_H
#define ORIEL_RENDER_AMBIENT_PROBE_DATA_H

#include "render/core/color_data.h"

SHARED_BEGIN

// A probe's maps are octahedral, in its own axes. A map of n steps has n + 1 texels a side: the outer ones lie on its
// seams, so filtering needs no wrapping. The blurred maps lie side by side in one image, with the lobes of an
// environment's bands.
const uint finest_probe_band_steps = 96;
const uint shrinking_probe_bands = 2;  // each has half the steps of the one before; later ones keep their size

SHARED_FUNCTION uint probe_band_steps(uint band) {
    return finest_probe_band_steps >> (band < shrinking_probe_bands ? band : shrinking_probe_bands);
}

/// The first column of a band.
SHARED_FUNCTION uint probe_band_left(uint band) {
    const uint kept = band < shrinking_probe_bands ? 0 : band - shrinking_probe_bands;
    return 2 * (finest_probe_band_steps - probe_band_steps(band)) + kept * probe_band_steps(band) + band;
}

/// A world's probes are listed from the smallest box up.
struct Probe {
    vec3 center_high;
    uint sharp;  // heap indices
    vec3 center_low;
    uint bands;
    vec3 axis_x;
    float blend_distance;
    vec3 axis_y;
    float intensity;
    vec3 half_size;
    uint box_projection;
    vec3 capture_offset;
    uint steps;  // of the sharp map; 0 if the probe is yet to be baked, and gives no light
};
SHARED_SIZE(Probe, 96)
SHARED_POINTER(Probes, Probe, 16)
SHARED_POINTER(ProbeRuns, uvec2, 8)

/// All null if there are no probes.
struct ProbeAccess {
    Probes probes;
    ProbeRuns runs;  // by world: its first probe, and how many it has
};

/// For the convolution, each face of the cube is this many coarse patches a side, and each of those as many fine ones.
const uint patch_side = 8;
const uint patches_per_face = patch_side * patch_side;
const uint coarse_patch_count = 6 * patches_per_face;

struct LightPatch {
    vec3 power;  // radiance times solid angle
    float solid_angle;
    vec3 center;  // a unit vector, weighted by light
    vec3 middle;  // likewise, by solid angle
    uvec2 padding;
};
SHARED_SIZE(LightPatch, 48)
/// The coarse ones, then the fine ones of each in turn.
SHARED_MUTABLE_POINTER(LightPatches, LightPatch, 16)

struct ConvolveParameters {
    Views faces;  // six: +X, -X, +Y, -Y, +Z, -Z
    Colors linear;
    LightPatches patches;
    uint target;
    uint steps;  // of the sharp map
};

SHARED_END

#endif
