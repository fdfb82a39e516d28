// What a surface returns of the light from one direction.
#ifndef ORIEL_RENDER_HIGHLIGHTS_GLSL
#define ORIEL_RENDER_HIGHLIGHTS_GLSL

#include "render/material/brdf.glsl"
#include "render/material/sheen_data.h"

float punctual_alpha(float roughness) {
    const float least = max(roughness, least_punctual_roughness);
    return least * least;
}

// GGX's distribution, times its masking and shadowing over 4 (n.l) (n.v).
float round_lobe(vec3 normal, vec3 halfway, float n_dot_l, float n_dot_v, float alpha) {
    // The sine comes from a cross product, since 1 - cosine^2 has no precision left in a sharp highlight.
    const vec3 sine = cross(normal, halfway);
    const float scaled_cosine = alpha * dot(normal, halfway);
    const float ratio = alpha / (dot(sine, sine) + scaled_cosine * scaled_cosine);
    const float alpha2 = alpha * alpha;
    return ratio * ratio / (2 * pi) /
           (n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1, alpha2)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1, alpha2)));
}

float stretched_lobe(Brdf brdf, vec3 halfway, vec3 to_light, float n_dot_l) {
    const mat3 frame = mat3(brdf.tangent, cross(brdf.normal, brdf.tangent), brdf.normal);
    const vec3 alphas = vec3(brdf.stretched_alpha, punctual_alpha(brdf.roughness), 1);
    const vec3 geometric = halfway * frame / alphas;
    const float distribution = 1 / (pi * alphas.x * alphas.y * dot(geometric, geometric) * dot(geometric, geometric));
    return distribution * 0.5 /
           (n_dot_l * length(brdf.to_eye * frame * alphas) + brdf.n_dot_v * length(to_light * frame * alphas));
}

// See sheen_data.h.
float sheen_lobe(Brdf brdf, vec3 halfway, float n_dot_l) {
    const float sine = max(length(cross(brdf.normal, halfway)), 1e-6);
    const float distribution = (2 + 1 / brdf.sheen_alpha) * pow(sine, 1 / brdf.sheen_alpha) / (2 * pi);
    const float masking = 1 + sheen_lambda(brdf.n_dot_v, brdf.sheen_alpha) + sheen_lambda(n_dot_l, brdf.sheen_alpha);
    return distribution / (4 * masking * max(n_dot_l, 1e-6) * brdf.n_dot_v);
}

float coat_highlight(Brdf brdf, vec3 halfway, vec3 to_light) {
    const float n_dot_l = dot(brdf.coat_normal, to_light);
    if (n_dot_l <= 0 || brdf.coat_gain == 0) return 0;
    return brdf.coat_gain * mix(dielectric_reflectance, 1, fresnel_weight(dot(halfway, to_light))) * n_dot_l *
           round_lobe(brdf.coat_normal, halfway, n_dot_l, eye_cosine(brdf.coat_normal, brdf.to_eye),
                      punctual_alpha(brdf.coat_roughness));
}

// A thin wall passes on the highlight that it would show of the light's mirror image.
vec3 pass_light(Brdf brdf, vec3 to_light, float n_dot_l) {
    const vec3 halfway = unit_or(reflect(to_light, brdf.normal) + brdf.to_eye, brdf.normal);
    const float lobe = round_lobe(brdf.normal, halfway, n_dot_l, brdf.n_dot_v, punctual_alpha(brdf.roughness));
    return (brdf.scattered / pi + brdf.transmitted * lobe) * n_dot_l;
}

// The radiance toward the eye for one lux.
vec3 reflect_light(Brdf brdf, vec3 to_light) {
    const float n_dot_l = dot(brdf.normal, to_light);
    if (n_dot_l < 0 && is_backlit(brdf)) return pass_light(brdf, to_light, -n_dot_l);
    const vec3 sum = to_light + brdf.to_eye;
    if (dot(sum, sum) < 1e-12) return vec3(0);
    const vec3 halfway = normalize(sum);
    vec3 radiance = vec3(with_lobes ? coat_highlight(brdf, halfway, to_light) : 0);
    if (n_dot_l <= 0) return radiance;

    const float lobe = with_lobes && brdf.stretched_alpha > 0
                           ? stretched_lobe(brdf, halfway, to_light, n_dot_l)
                           : round_lobe(brdf.normal, halfway, n_dot_l, brdf.n_dot_v, punctual_alpha(brdf.roughness));
    vec3 layers = brdf.diffuse / pi + mix(brdf.facing, brdf.grazing, fresnel_weight(dot(halfway, to_light))) * lobe;
    if (with_lobes && brdf.sheen_color != vec3(0)) layers += brdf.sheen_color * sheen_lobe(brdf, halfway, n_dot_l);
    return radiance + layers * n_dot_l;
}

#endif
