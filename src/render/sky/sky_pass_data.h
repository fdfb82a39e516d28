#ifndef ORIEL_RENDER_SKY_PASS_DATA_H
#define ORIEL_RENDER_SKY_PASS_DATA_H

#include "render/light/light_data.h"
#include "render/sky/media_data.h"
#include "render/visibility/visibility_data.h"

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

struct SkyCaptureParameters {
    SkyCaptures captures;
    SkyPatches patches;
};

/// The parameters of a pass that fills one kind of RayGrid, which it finds through `media`.
struct MediaGridParameters {
    Views views;
    ViewMedia media;
    WorldLightings worlds;
    VisibilityWords visibility;
};

SHARED_END

#endif
