#ifndef ORIEL_RENDER_LIGHTING_DATA_H
#define ORIEL_RENDER_LIGHTING_DATA_H

#include "render/material/material_data.h"

SHARED_BEGIN

// An environment's prefiltered image is a stack of equirectangular bands, one for each width of the GGX lobe. A band
// of n rows has 2n + 1 by n + 1 texels: its outer ones lie on the seam and the poles, so filtering needs no wrapping.
// The lobe doubles from band to band, up to alpha 1, where it is the cosine: the last band is also irradiance / pi.
const uint band_count = 6;
const uint finest_band_rows = 256;
const uint shrinking_bands = 3;  // after these, bands keep their size
const float finest_band_alpha = 1.0f / 32;

/// The BRDF table has this many texels a side, with the outer ones at 0 and 1. Across: sqrt(n.v). Down: roughness.
const uint brdf_table_side = 32;

/// A mirror would shrink the highlight of a punctual light to nothing.
const float least_punctual_roughness = 0.045f;

struct WorldLighting {
    uint panorama;  // heap indices; the images hold radiance / scale
    uint background;
    uint prefiltered;
    float scale;
    float turn;  // about +Y, in whole turns
    uint first_light;
    uint light_count;
    uint padding;
};
SHARED_SIZE(WorldLighting, 32)
SHARED_POINTER(WorldLightings, WorldLighting, 16)

struct PunctualLight {
    vec3 position_high;
    float inverse_range;  // 0 if unlimited
    vec3 position_low;
    float cone_scale;  // a spot's falloff is the square of saturate(cosine * cone_scale + cone_offset)
    vec3 backward;     // against the way it shines
    float cone_offset;
    vec3 intensity;
    uint directional;
};
SHARED_SIZE(PunctualLight, 64)
SHARED_POINTER(PunctualLights, PunctualLight, 16)

struct LightingParameters {
    Views views;
    VisibilityWords visibility;
    WorldLightings worlds;
    PunctualLights lights;
    GBufferImages gbuffer;
    uint brdf_table;
    uint target;
    float largest_value;  // that the target can hold
    uint show_background;
};

SHARED_END

#endif
