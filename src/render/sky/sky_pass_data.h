#ifndef ORIEL_RENDER_SKY_PASS_DATA_H
#define ORIEL_RENDER_SKY_PASS_DATA_H

#include "render/lighting/lighting_data.h"

SHARED_BEGIN

struct AtmosphereTableParameters {
    Atmosphere atmosphere;
    uint target;
};

struct CloudNoiseParameters {
    uint target;
    uint side;
};

/// A sky that is to be captured.
struct SkyCapture {
    Sky sky;
    SkyImages sampled;
    SkyImages written;
};
SHARED_POINTER(SkyCaptures, SkyCapture, 4)

/// The first bands of a captured sky are sampled from its panorama.
const uint narrow_bands = 2;

/// For the wide lobes, a panorama is summed into this many patches down, and twice as many around.
const uint sky_patch_rows = 24;
const uint sky_patch_count = 2 * sky_patch_rows * sky_patch_rows;

struct SkyPatch {
    vec4 power;  // radiance times solid angle, and that angle
    vec4 middle;
};
SHARED_MUTABLE_POINTER(SkyPatches, SkyPatch, 16)

struct CaptureParameters {
    SkyCaptures captures;
    SkyPatches patches;
};

/// Of a pass that fills one kind of RayGrid, which it finds through `air`.
struct MediaGridParameters {
    Views views;
    ViewMedia air;
    WorldLightings worlds;
    VisibilityWords visibility;
};

const uint fog_group_side = 8;
const uint aerial_group_rays = 4;

/// Of a pass that needs the lights and their shadows.
struct LitAirParameters {
    Views views;
    LightTables light;
    FogVolumeRows volumes;
    VisibilityWords visibility;
};

struct ApplyAirParameters {
    Views views;
    ViewMedia air;
    VisibilityWords visibility;
    uint source;
    uint target;
    float largest_value;
    uint padding;
};

SHARED_END

#endif
