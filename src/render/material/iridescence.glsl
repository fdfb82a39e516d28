// The colours of a thin film: Belcour and Barla 2017, "A practical extension to microfacet theory for the modeling of
// varying iridescence", with Schlick's Fresnel term as KHR_materials_iridescence has it.
#ifndef ORIEL_RENDER_IRIDESCENCE_GLSL
#define ORIEL_RENDER_IRIDESCENCE_GLSL

#include "render/core/directions.glsl"
#include "render/material/fresnel.glsl"

// How much of two waves' interference the eye sees, when one lags by a path in micrometres and by a phase. The paper
// fits the colour matching functions with four Gaussians over wavenumber; the first and the last make X.
vec3 interference(float path, vec3 phase) {
    const vec4 centers = vec4(1.6810, 1.7953, 2.2084, 2.2399);
    const vec4 spreads = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
    const vec4 areas = vec4(0.8462, 1, 1, 0.1538);
    const mat3 rgb_from_xyz = mat3(2.6897, -1.0221, 0.0612, -1.2759, 1.9783, -0.2245, -0.4138, 0.0438, 1.1633);
    const float turn = 2 * pi * path;
    const vec4 waves = areas * cos(centers * turn + phase.xyzx) * exp(-spreads * turn * turn);
    return rgb_from_xyz * vec3(waves.x + waves.w, waves.yz);
}

// The reflectance of a film, seen at some cosine, on a base that alone has `base` head on.
vec3 film_reflectance(vec3 base, float cosine, float film_ior, float nanometres) {
    const float inner_cosine = sqrt(max(1 - (1 - cosine * cosine) / (film_ior * film_ior), 0));
    const vec3 root = sqrt(clamp(base, 0, 0.9999));
    const vec3 base_ior = (1 + root) / (1 - root);
    const vec3 top = mix(reflectance_between(vec3(1), film_ior), vec3(1), fresnel_weight(cosine));
    const vec3 bottom = mix(reflectance_between(base_ior, film_ior), vec3(1), fresnel_weight(inner_cosine));
    const vec3 phase = mix(vec3(pi), vec3(0), lessThan(base_ior, vec3(film_ior)));
    const float path = 2e-3 * film_ior * nanometres * inner_cosine;
    const vec3 round_trip = sqrt(min(top * bottom, 0.9999));
    const vec3 from_below = (1 - top) * (1 - top) * bottom / (1 - round_trip * round_trip);
    const vec3 first = 2 * (from_below - (1 - top)) * round_trip;
    return clamp(
        top + from_below + first * (interference(path, phase) + round_trip * interference(2 * path, 2 * phase)), 0, 1);
}

// The reflectance head on with which Schlick's term gives the film's at this cosine.
vec3 under_film(vec3 facing, float grazing, float cosine, float share, float film_ior, float nanometres) {
    const float weight = min(fresnel_weight(cosine), 0.999);
    const vec3 filmed = (film_reflectance(facing, cosine, film_ior, nanometres) - grazing * weight) / (1 - weight);
    return mix(facing, clamp(filmed, 0, 1), share * min(nanometres, 1));
}

#endif
