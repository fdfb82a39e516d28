// glTF's metal-rough BRDF, made to conserve energy. The specular lobe is GGX with height-correlated masking (Heitz
// 2014), scaled up by what multiple scattering would return (Turquin 2019). The diffuse lobe gets what is left.
#ifndef ORIEL_RENDER_BRDF_GLSL
#define ORIEL_RENDER_BRDF_GLSL

#include "render/lighting/lighting_data.h"
#include "render/material/gbuffer.glsl"

const float pi = 3.14159265;
const float dielectric_reflectance = 0.04;

// A surface as seen from one direction.
struct Brdf {
    vec3 normal;
    vec3 to_eye;
    float n_dot_v;
    float roughness;
    vec3 facing;    // the specular lobe's factor where Fresnel's weight is 0
    vec3 grazing;   // and where it is 1
    vec3 specular;  // the share of uniform light that each lobe returns
    vec3 diffuse;
};

Brdf make_brdf(Surface surface, vec3 to_eye, uint table) {
    // Interpolated and mapped normals can face away from the eye.
    const float n_dot_v = clamp(abs(dot(surface.normal, to_eye)), 1e-4, 1);
    const vec2 place = (vec2(sqrt(n_dot_v), surface.roughness) * (brdf_table_side - 1) + 0.5) / brdf_table_side;
    const vec2 shares = textureLod(sampler2D(textures[table], samplers[clamp_sampler]), place, 0).xy;
    const float lost = 1 / (shares.x + shares.y) - 1;

    const float dielectric_gain = 1 + dielectric_reflectance * lost;
    const vec3 metal_gain = 1 + surface.base_color * lost;
    const vec3 facing =
        mix(vec3(dielectric_reflectance * dielectric_gain), surface.base_color * metal_gain, surface.metallic);
    const vec3 grazing = mix(vec3(dielectric_gain), metal_gain, surface.metallic);
    const float transmitted = 1 - (dielectric_reflectance * shares.x + shares.y) * dielectric_gain;
    return Brdf(surface.normal, to_eye, n_dot_v, surface.roughness, facing, grazing,
                facing * shares.x + grazing * shares.y, surface.base_color * (1 - surface.metallic) * transmitted);
}

float ggx_distribution(vec3 normal, vec3 halfway, float alpha) {
    // The sine comes from a cross product, since 1 - cosine^2 has no precision left in a sharp highlight.
    const vec3 sine = cross(normal, halfway);
    const float scaled_cosine = alpha * dot(normal, halfway);
    const float ratio = alpha / (dot(sine, sine) + scaled_cosine * scaled_cosine);
    return ratio * ratio / pi;
}

// Masking and shadowing over 4 (n.l) (n.v).
float ggx_visibility(float n_dot_l, float n_dot_v, float alpha) {
    const float alpha2 = alpha * alpha;
    return 0.5 /
           (n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1, alpha2)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1, alpha2)));
}

// The radiance toward the eye for one lux from one direction.
vec3 reflect_light(Brdf brdf, vec3 to_light) {
    const float n_dot_l = dot(brdf.normal, to_light);
    const vec3 sum = to_light + brdf.to_eye;
    if (n_dot_l <= 0 || dot(sum, sum) < 1e-12) return vec3(0);
    const vec3 halfway = normalize(sum);
    const float roughness = max(brdf.roughness, least_punctual_roughness);
    const float alpha = roughness * roughness;
    const float tilt = 1 - clamp(dot(halfway, to_light), 0, 1);
    const float fresnel_weight = tilt * tilt * tilt * tilt * tilt;
    const float lobe = ggx_distribution(brdf.normal, halfway, alpha) * ggx_visibility(n_dot_l, brdf.n_dot_v, alpha);
    return (brdf.diffuse / pi + mix(brdf.facing, brdf.grazing, fresnel_weight) * lobe) * n_dot_l;
}

#endif
