#ifndef ORIEL_RENDER_SKY_MEDIA_DATA_H
#define ORIEL_RENDER_SKY_MEDIA_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

// The atmosphere is measured in kilometres.
const float planet_radius = 6360.0f;
const float atmosphere_height = 100.0f;

/// Coefficients are per kilometre, where each kind of matter is densest.
struct Atmosphere {
    vec3 air_scattering;
    float haze_scattering;
    vec3 ozone_absorption;
    float haze_extinction;
    vec3 ground_color;
    float haze_anisotropy;
    uint depths;    // heap indices: the optical depth to space,
    uint multiple;  // and what all later bounces bring of a sun of 1 / sky_gain lux
};

/// The images of the sky hold radiance times this, for a sun of 1 lux, so that half floats can hold twilight.
const float sky_gain = 1024.0f;

/// The clouds' pattern repeats after this many times their size.
const float cloud_period = 16.0f;

struct CloudLayer {
    vec2 origin;  // the eye in that pattern, from 0 to 1
    float base;   // metres above the eye
    float thickness;
    float size;
    float coverage;
    float density;
    float shadows;
    uint steps;
    uint weather;  // heap indices
    uint billows;
};

/// All that the look of the sky follows from.
struct Sky {
    vec3 to_sun;
    float altitude;  // of the eye, in kilometres
    vec3 sunlight;   // above the atmosphere
    float scale;     // the captured images hold radiance over this
    Atmosphere atmosphere;
    CloudLayer clouds;  // none if their density is 0
};

/// The heap indices of a captured sky.
struct SkyImages {
    uint clear;  // without clouds, by height and by the angle to the sun: see atmosphere.glsl
    uint panorama;
    uint prefiltered;
};

/// The pattern of the fog's patches repeats after this many.
const int fog_period = 256;

struct Fog {
    vec3 color;
    float density;
    vec3 origin;   // the eye among the patches
    float height;  // metres above the eye
    float falloff;
    float anisotropy;
    float ambient;
    float patchiness;
    float patch_size;
    float reach;  // of the froxels, along the view's axis
    uint first_volume;
    uint volume_count;
};

struct FogVolumeRow {
    vec4 x;  // from the view's world to a space in which it spans -1 to 1
    vec4 y;
    vec4 z;
    vec3 color;
    float density;
    vec3 emission;
    float softness;
    uint is_round;
};
SHARED_POINTER(FogVolumeRows, FogVolumeRow, 4)

/// Values on a grid of rays, the outer ones through the view's outer pixels. They lie in the same buffer as the rows
/// of Media, slice by slice.
struct RayGrid {
    ivec2 size;  // 0 if there is none
    uint start;  // in units of 16 bytes
};

/// What the air up to some distance does to a ray.
struct Haze {
    vec3 light;  // that it adds, before exposure
    vec3 through;
};
SHARED_MUTABLE_POINTER(Hazes, Haze, 8)

/// Aerial perspective has this many slices, the last at this many metres. They lie ever farther apart, as cubes do.
const uint aerial_slices = 32;
const float aerial_reach = 256000.0f;

/// Froxels lie ever farther apart, as squares do. The slice after each holds the light that fog has added up to there,
/// and its optical depth. One more, at the eye, holds the radiance of the fog beyond the last.
const uint fog_slices = 64;
SHARED_MUTABLE_POINTER(Froxels, vec4, 16)

struct CloudRay {
    vec3 light;
    float through;
    vec2 span;  // the distances between which it meets cloud
};
SHARED_MUTABLE_POINTER(CloudRays, CloudRay, 8)

/// The clouds' shadow map is this many times their size wide. It lies in their base, and holds what passes them.
const float cloud_shadow_span = 12.0f;
SHARED_MUTABLE_POINTER(CloudShadows, float, 4)

/// A lower sun casts those shadows as if it stood this high.
const float lowest_shadow_sine = 0.08f;

const uint no_sun = ~0u;

/// A row for each view.
struct Media {
    Sky sky;
    SkyImages images;
    uint has_atmosphere;
    uint sun;  // among the world's lights
    float sun_radius;
    float aerial_scale;  // multiplies the density of the air in front of surfaces
    float jitter;        // from 0 to 1; differs between the samples of a picture
    Fog fog;
    RayGrid aerial;
    RayGrid cloud_rays;
    RayGrid froxels;
    RayGrid cloud_shadows;  // a square of texels
    vec2 shadow_corner;     // its first, from the eye
};
SHARED_POINTER(ViewMedia, Media, 4)

SHARED_END

#endif
