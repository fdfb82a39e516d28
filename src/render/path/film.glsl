// Reading the sums of a picture's samples.
#ifndef ORIEL_RENDER_PATH_FILM_GLSL
#define ORIEL_RENDER_PATH_FILM_GLSL

#include "render/core/color.glsl"
#include "render/core/view.glsl"
#include "render/path/film_data.h"

uint film_index(FilmAccess film, uint view_index, ivec2 size, ivec2 pixel) {
    return film.first_pixels.at[view_index] + pixel.y * size.x + pixel.x;
}

// How many samples go to the early sums.
uint early_samples(FilmAccess film) {
    return (film.sample_count + 1) / 2;
}

mat3 columns_of(FilmLight light) {
    return mat3(light.direct, light.matte, light.glossy);
}

// What each channel is divided by before it is filtered, so that textures stay sharp.
mat3 albedos_of(FilmGuide guide, uint sample_count) {
    const float least_albedo = 0.002;
    return mat3(guide.matte + guide.glossy, guide.matte, guide.glossy) / sample_count + least_albedo;
}

#endif
