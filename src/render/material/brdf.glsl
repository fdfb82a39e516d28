// glTF's BRDF with its extensions, made to conserve energy. The specular lobe is GGX with height-correlated masking
// (Heitz 2014), scaled up by what multiple scattering would return (Turquin 2019). Each layer gets what the ones above
// it leave: clear coat, sheen, specular, and then diffuse reflection and the two kinds of transmission.
#ifndef ORIEL_RENDER_BRDF_GLSL
#define ORIEL_RENDER_BRDF_GLSL

#include "gpu/heap.glsl"
#include "render/core/material_sample.glsl"
#include "render/material/brdf_data.h"
#include "render/material/iridescence.glsl"

// The bits of LightTables: what a shader does not have, it does not pay for.
layout(constant_id = 6) const uint light_features = 0;
const bool with_lobes = (light_features & feature_lobes) != 0;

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

    // All 0 without lobes.
    float coat;
    vec3 sheen;
    vec3 scattered;    // diffusely, from the other side
    vec3 transmitted;  // from the other side, along the refracted ray
    vec3 coat_normal;
    float coat_roughness;
    float coat_gain;
    vec3 sheen_color;
    float sheen_alpha;
    vec3 tangent;
    float stretched_alpha;  // along the tangent; 0 if the lobe is round
};

float brightest(vec3 color) {
    return max(max(color.r, color.g), color.b);
}

// Interpolated and mapped normals can face away from the eye.
float eye_cosine(vec3 normal, vec3 to_eye) {
    return clamp(abs(dot(normal, to_eye)), 1e-4, 1);
}

// See make_brdf_table.
vec3 look_up_shares(uint table, float n_dot_v, float roughness) {
    const vec2 place = (vec2(sqrt(n_dot_v), roughness) * (brdf_table_side - 1) + 0.5) / brdf_table_side;
    return textureLod(sampler2D(textures[table], samplers[clamp_sampler]), place, 0).xyz;
}

// Returns the share of light that it leaves to the layers below.
float add_coat_and_sheen(inout Brdf brdf, Lobes lobes, uint table) {
    brdf.coat_normal = lobes.clearcoat_normal;
    brdf.coat_roughness = lobes.clearcoat_roughness;
    const vec3 coat = look_up_shares(table, eye_cosine(brdf.coat_normal, brdf.to_eye), brdf.coat_roughness);
    brdf.coat_gain = lobes.clearcoat * (1 + dielectric_reflectance * (1 / (coat.x + coat.y) - 1));
    brdf.coat = (dielectric_reflectance * coat.x + coat.y) * brdf.coat_gain;

    const float sheen_roughness = max(lobes.sheen_roughness, least_sheen_roughness);
    const float sheen = look_up_shares(table, brdf.n_dot_v, sheen_roughness).z;
    brdf.sheen_alpha = sheen_roughness * sheen_roughness;
    brdf.sheen_color = lobes.sheen_color * (1 - brdf.coat) / max(sheen, 1);
    brdf.sheen = brdf.sheen_color * sheen;
    return 1 - brdf.coat - brightest(brdf.sheen);
}

// Returns the roughness of a round lobe that loses as much light.
float stretch(inout Brdf brdf, Lobes lobes) {
    const float roughness = max(brdf.roughness, least_punctual_roughness);
    const float alpha = roughness * roughness;
    brdf.tangent = unit_or(lobes.tangent - brdf.normal * dot(brdf.normal, lobes.tangent), lobes.tangent);
    brdf.stretched_alpha = mix(alpha, 1, lobes.anisotropy * lobes.anisotropy);
    return sqrt(sqrt((alpha * alpha + brdf.stretched_alpha * brdf.stretched_alpha) / 2));
}

// Head on, of a surface that is no metal.
vec3 dielectric_facing(Lobes lobes) {
    const vec3 bare = lobes.ior > 0 ? reflectance_between(vec3(1), lobes.ior) : vec3(1);
    return min(bare * lobes.specular_color, 1) * lobes.specular;
}

Brdf make_brdf(Surface surface, Lobes lobes, vec3 to_eye, uint table) {
    const float n_dot_v = eye_cosine(surface.normal, to_eye);
    Brdf brdf = Brdf(surface.normal, to_eye, n_dot_v, surface.roughness, vec3(0), vec3(0), vec3(0), vec3(0), 0, vec3(0),
                     vec3(0), vec3(0), surface.normal, 0, 0, vec3(0), 1, vec3(0), 0);
    vec3 dielectric = vec3(dielectric_reflectance);
    float dielectric_grazing = 1;
    vec3 metal = surface.base_color;
    float roughness = surface.roughness;
    float left = 1;
    if (with_lobes && surface.lobed) {
        left = add_coat_and_sheen(brdf, lobes, table);
        dielectric = dielectric_facing(lobes);
        dielectric_grazing = lobes.specular;
        if (lobes.anisotropy > 0) roughness = stretch(brdf, lobes);
        if (lobes.iridescence > 0) {
            const vec3 film = vec3(lobes.iridescence, lobes.iridescence_ior, lobes.iridescence_thickness);
            dielectric = under_film(dielectric, dielectric_grazing, n_dot_v, film.x, film.y, film.z);
            metal = under_film(metal, 1, n_dot_v, film.x, film.y, film.z);
        }
    }

    const vec2 shares = look_up_shares(table, n_dot_v, roughness).xy;
    const float lost = 1 / (shares.x + shares.y) - 1;
    const vec3 dielectric_gain = 1 + dielectric * lost;
    const vec3 metal_gain = 1 + metal * lost;
    brdf.facing = mix(dielectric * dielectric_gain, metal * metal_gain, surface.metallic) * left;
    brdf.grazing = mix(dielectric_grazing * dielectric_gain, metal_gain, surface.metallic) * left;
    brdf.specular = brdf.facing * shares.x + brdf.grazing * shares.y;
    const float reflected = brightest((dielectric * shares.x + dielectric_grazing * shares.y) * dielectric_gain);
    const float entering = max(1 - reflected, 0) * (1 - surface.metallic) * left;
    brdf.diffuse = surface.base_color * entering;
    if (with_lobes && surface.lobed) {
        brdf.transmitted = brdf.diffuse * lobes.transmission;
        brdf.scattered =
            lobes.diffuse_transmission_color * entering * (1 - lobes.transmission) * lobes.diffuse_transmission;
        brdf.diffuse *= (1 - lobes.transmission) * (1 - lobes.diffuse_transmission);
    }
    return brdf;
}

// Whether light from behind shows on it.
bool is_backlit(Brdf brdf) {
    return with_lobes && brdf.scattered + brdf.transmitted != vec3(0);
}

// A glossy lobe as it gathers light from all around.
struct Gloss {
    vec3 share;
    vec3 normal;  // that it mirrors the eye's ray about
    float roughness;
};

// A stretched lobe bends its normal as a cylinder across the tangent would (McAuley 2015, "Rendering the world of Far
// Cry 4").
Gloss base_gloss(Brdf brdf) {
    if (!with_lobes || brdf.stretched_alpha == 0) return Gloss(brdf.specular, brdf.normal, brdf.roughness);
    const vec3 axis = cross(brdf.normal, brdf.tangent);
    const vec3 bent = unit_or(brdf.to_eye - axis * dot(axis, brdf.to_eye), brdf.normal);
    const float alpha = brdf.roughness * brdf.roughness;
    const float straight = 1 - sqrt(max(brdf.stretched_alpha - alpha, 0) * (1 - alpha));
    return Gloss(brdf.specular, normalize(mix(bent, brdf.normal, straight * straight * straight * straight)),
                 brdf.roughness);
}

Gloss coat_gloss(Brdf brdf) {
    return Gloss(vec3(brdf.coat), brdf.coat_normal, brdf.coat_roughness);
}

// A rough lobe leans toward the normal: Lagarde and de Rousiers 2014, "Moving Frostbite to physically based rendering".
vec3 direction_of(Gloss gloss, vec3 to_eye) {
    const float alpha = gloss.roughness * gloss.roughness;
    const float smoothness = max(1 - alpha, 0);
    return mix(gloss.normal, reflect(-to_eye, gloss.normal), smoothness * (sqrt(smoothness) + alpha));
}

#endif
