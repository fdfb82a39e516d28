// The sums of a path-traced picture's samples, and the passes that turn them into the picture.
#ifndef ORIEL_RENDER_PATH_FILM_DATA_H
#define ORIEL_RENDER_PATH_FILM_DATA_H

#include "render/core/color_data.h"
#include "render/path/path_data.h"

SHARED_BEGIN

/// The light that has noise, in the channels that the denoiser filters apart.
struct FilmLight {
    vec3 direct;  // what shadow rays find at the guiding surface, and all that is found before it
    vec3 matte;   // the rest, by the lobe that the path took there
    vec3 glossy;
};
SHARED_SIZE(FilmLight, 36)

/// The sums of PathGuides, and of the light that has no noise.
struct FilmGuide {
    vec3 matte;
    float guided;  // how many of the paths had a guiding surface
    vec3 glossy;
    float nearness;  // one over its distance
    vec3 normal;
    float sky;  // how many saw only the background
    vec3 glow;
    float squared_glow;  // of its brightest channel
    vec3 veil;
    float least_glow;
    float uncovered;
    float indirect;      // how many had a guiding surface that the camera does not see directly
    float albedo_error;  // their early albedos less their late ones
    float padding;
};
SHARED_SIZE(FilmGuide, 96)

SHARED_MUTABLE_POINTER(FilmLights, FilmLight, 4)
SHARED_MUTABLE_POINTER(FilmGuides, FilmGuide, 16)

/// Each buffer holds the pictures of the views one after another, row by row.
struct FilmAccess {
    /// The two halves of the samples are summed apart. Their difference measures the noise.
    FilmLights early;
    FilmLights late;
    FilmGuides guides;
    Words first_pixels;  // of each view
    uint sample_count;
    uint padding;
};

struct ExposeFilmParameters {
    Views views;
    PathSlots slots;
    PathSums sums;
    PathGuides guides;
    FilmAccess film;
    uint samples;  // that the views take of each picture
    uint padding;
};

/// A pixel's light over its albedo, channel by channel, each with the variance of its error.
struct DenoisedLight {
    vec4 direct;
    vec4 matte;
    vec4 glossy;
};
SHARED_MUTABLE_POINTER(DenoisedLights, DenoisedLight, 16)

struct FilterLevel {
    /// For each channel: how many times their variance two pixels may differ by, squared, before the weight is 1 / e.
    vec3 tolerances;
    uint stride;  // between taps, in pixels
};

struct FilterFilmParameters {
    Views views;
    FilmAccess film;
    Colors shapes;  // each pixel's mean normal, and its mean nearness; 0 if it has no guiding surface
    MutableWords
        trust;  // a byte for each channel, which falls to 0 as the surface turns black and its light is unknown
    DenoisedLights source;
    DenoisedLights target;
    FilterLevel level;
};

struct DevelopFilmParameters {
    Views views;
    FilmAccess film;
    DenoisedLights denoised;  // null without denoising
    Colors radiance;          // premultiplied
    MeteredPoints points;
    uint hdr;
    uint highlights;
    float largest_value;
    uint padding;
};

struct ClearImageParameters {
    Views views;
    uint target;
    uint padding;
};

SHARED_END

#endif
