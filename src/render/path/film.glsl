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

const float least_albedo = 0.002;

// What each channel is divided by before it is filtered, so that textures stay sharp.
mat3 albedos_of(FilmGuide guide, uint sample_count) {
    return mat3(guide.matte + guide.glossy, guide.matte, guide.glossy) / sample_count + least_albedo;
}

// A colour that the surface hardly reflects tells nothing of the light, so it takes the mean of the other colours.
vec3 demodulate(vec3 light, vec3 albedo) {
    return (light + least_albedo * dot(light, vec3(1)) / dot(albedo, vec3(1))) / albedo;
}

// The inverse of that.
vec3 modulate(vec3 demodulated, vec3 albedo) {
    const vec3 light = demodulated * albedo;
    return max(light - least_albedo * dot(light, vec3(1)) / dot(albedo + least_albedo, vec3(1)), 0);
}

#endif
