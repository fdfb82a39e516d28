// Environments, punctual lights and the light grid, as shaders read them.
#ifndef ORIEL_RENDER_LIGHT_LIGHT_DATA_H
#define ORIEL_RENDER_LIGHT_LIGHT_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

// An environment's prefiltered image is a stack of equirectangular bands, one for each width of the GGX lobe. A band
// of n rows has 2n + 1 by n + 1 texels: its outer ones lie on the seam and the poles, so filtering needs no wrapping.
// The lobe doubles from band to band, up to alpha 1, where it is the cosine: the last band is also irradiance / pi.
const uint band_count = 6;
const uint finest_band_rows = 256;  // of an image from a file; a captured sky has fewer
const uint shrinking_bands = 3;     // after these, bands keep their size
const float finest_band_alpha = 1.0f / 32;

SHARED_FUNCTION uint band_rows(uint finest_rows, uint band) {
    return finest_rows >> (band < shrinking_bands ? band : shrinking_bands);
}

/// The first row of a band.
SHARED_FUNCTION uint band_top(uint finest_rows, uint band) {
    const uint kept = band < shrinking_bands ? 0 : band - shrinking_bands;
    return 2 * (finest_rows - band_rows(finest_rows, band)) + kept * band_rows(finest_rows, band) + band;
}

struct WorldLighting {
    uint panorama;  // heap indices; the images hold radiance / scale
    uint background;
    uint prefiltered;
    float scale;
    float turn;  // about the up axis, in whole turns
    uint first_light;
    uint light_count;
    /// 0 unless the panorama has a sun, which is then among the lights, and not in the prefiltered image. Only that sun
    /// makes a texel brighter than this.
    float sunless_ceiling;
    uint is_z_up;
    uvec3 padding;
};
SHARED_SIZE(WorldLighting, 48)

/// From the axes of a panorama, which has +Y up, to those of its world.
SHARED_FUNCTION vec3 from_panorama_axes(bool is_z_up, vec3 direction) {
    return is_z_up ? vec3(direction.x, -direction.z, direction.y) : direction;
}
SHARED_POINTER(WorldLightings, WorldLighting, 16)

// PunctualLight::flags, below `masked_layers_shift`.
const uint light_directional = 1u << 0;
const uint light_casts = 1u << 1;           // it may have a LightShadow
const uint light_rectangle = 1u << 2;       // it has no cone, and `cone_offset` holds its area over pi
const uint light_of_model = 1u << 3;        // it casts traced shadows even without `light_casts`
const uint light_of_environment = 1u << 4;  // it is the sun of the panorama

struct PunctualLight {
    vec3 position_high;
    float inverse_range;  // 0 if unlimited
    vec3 position_low;
    float cone_scale;  // a spot's falloff is the square of saturate(cosine * cone_scale + cone_offset)
    vec3 backward;     // against the way it shines
    float cone_offset;
    vec3 intensity;
    uint flags;
    /// As six halves. Of a rectangle: half its width and half its height, as vectors. Of a model's lamp: the lowest and
    /// the highest corner of its housing, from its position.
    uvec3 extent;
    float radius;  // in metres; of a sun, in radians; of a rectangle, half its diagonal
};
SHARED_SIZE(PunctualLight, 80)
SHARED_POINTER(PunctualLights, PunctualLight, 16)

/// The width of a column of the light grid, and the height of a row, in pixels.
const uint grid_tile_size = 16;

/// A view's light grid. Its slabs are columns, then rows, then slices in depth, and a cluster is where three of them
/// meet. Each slab has a bit for every light of the world, so that nothing can overflow.
struct GridLayout {
    uint first_word;
    uint light_words;  // 0 if the view has no grid
    uvec3 slabs;
    float slice_start;  // in metres if the view is orthographic, else in octaves
    float slice_scale;
    uint padding;
};
SHARED_SIZE(GridLayout, 32)
SHARED_POINTER(GridLayouts, GridLayout, 16)

/// After a slab's words comes a bit for each of them, set if it is not 0.
SHARED_FUNCTION uint slab_words(uint light_words) {
    return light_words + (light_words + 31) / 32;
}

struct CullLightsParameters {
    Views views;
    WorldLightings worlds;
    PunctualLights lights;
    GridLayouts layouts;
    MutableWords masks;
};

SHARED_END

#endif
