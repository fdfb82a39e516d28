// The BRDF as a path meets it: each of its lobes can be sampled, and glass bends rays by Snell's law. A lobe that is
// smoother than `least_punctual_roughness` is sharp: it is a perfect mirror, and has no density. Transmission through
// glass, however rough, also has none, so light that comes that way is found by sampling alone.
#ifndef ORIEL_RENDER_MATERIAL_BSDF_GLSL
#define ORIEL_RENDER_MATERIAL_BSDF_GLSL

#include "render/material/highlights.glsl"

const uint lobe_gloss = 0;
const uint lobe_coat = 1;
const uint lobe_transmission = 2;
const uint lobe_diffuse = 3;
const uint lobe_diffuse_transmission = 4;
const uint lobe_sheen = 5;

struct Bsdf {
    Brdf brdf;
    float ior_ratio;  // the index beyond the surface over that before it; 0 for a thin wall
    float transmission_alpha;
    vec3 inner_tint;  // 0, unless the ray is inside a volume: then what leaving it does to the light
    // The chance that each lobe is sampled, in the order of their numbers.
    vec3 glossy_chances;
    vec3 matte_chances;
};

float sum_of(vec3 v) {
    return v.x + v.y + v.z;
}

bool is_sharp(float roughness) {
    return roughness < least_punctual_roughness;
}

bool has_sharp_gloss(Brdf brdf) {
    return is_sharp(brdf.roughness) && (!with_lobes || brdf.stretched_alpha == 0);
}

vec3 matte_albedo(Brdf brdf) {
    return brdf.diffuse + brdf.scattered + brdf.sheen;
}

vec3 glossy_albedo(Brdf brdf) {
    return brdf.specular + brdf.coat + brdf.transmitted;
}

// `side` is -1 where the inside of the surface is seen. Each face of a volume applies half of the base colour.
Bsdf make_bsdf(Surface surface, Lobes lobes, vec3 to_eye, float side, uint table) {
    Bsdf bsdf = Bsdf(make_brdf(surface, lobes, to_eye, table), 0, 0, vec3(0), vec3(0), vec3(0));
    if (with_lobes && surface.lobed && lobes.transmission > 0) {
        const float ior = lobes.ior > 0 ? lobes.ior : 1000;
        const vec3 tint = sqrt(max(surface.base_color, 1e-12));
        bsdf.transmission_alpha = is_sharp(surface.roughness) ? 0 : surface.roughness * surface.roughness;
        if (lobes.thickness == 0) {
            bsdf.transmission_alpha *= min(3 * (1 - 1 / ior), 1);
        } else if (side > 0) {
            bsdf.ior_ratio = ior;
            bsdf.brdf.transmitted /= tint;
        } else {
            // From within, the lobe of transmission also reflects, since the critical angle depends on each facet.
            const float clear = lobes.transmission * (1 - surface.metallic);
            bsdf.ior_ratio = 1 / ior;
            bsdf.inner_tint = tint;
            bsdf.brdf.transmitted = vec3(clear * (1 - bsdf.brdf.coat - brightest(bsdf.brdf.sheen)));
            bsdf.brdf.facing *= 1 - clear;
            bsdf.brdf.grazing *= 1 - clear;
            bsdf.brdf.specular *= 1 - clear;
        }
    }
    const Brdf brdf = bsdf.brdf;
    bsdf.glossy_chances = vec3(brightest(brdf.specular), brdf.coat, brightest(brdf.transmitted));
    bsdf.matte_chances = vec3(brightest(brdf.diffuse), brightest(brdf.scattered), brightest(brdf.sheen));
    const float total = max(sum_of(bsdf.glossy_chances + bsdf.matte_chances), 1e-30);
    bsdf.glossy_chances /= total;
    bsdf.matte_chances /= total;
    return bsdf;
}

// Rounds a chance to a multiple of 1 / `steps`, but never to 0 or 1. Stratified samples then take each branch an exact
// number of times, and the choice adds no noise.
float stratified_chance(float chance, float steps) {
    return chance > 1e-5 && chance < 1 - 1e-5 ? clamp(round(chance * steps), 1, steps - 1) / steps : chance;
}

// Does that to the chance of a reflection in the gloss or the coat.
void stratify_reflection(inout Bsdf bsdf, float steps) {
    const float before = bsdf.glossy_chances.x + bsdf.glossy_chances.y;
    const float after = stratified_chance(before, steps);
    if (after == before) return;
    bsdf.glossy_chances *= vec3(vec2(after / before), (1 - after) / (1 - before));
    bsdf.matte_chances *= (1 - after) / (1 - before);
}

// True with the given chance. What is left of the random number serves the next choice.
bool choose(inout float random, float chance) {
    const bool is_chosen = random < chance;
    random = min(is_chosen ? random / chance : (random - chance) / (1 - chance), 0.99999994);
    return is_chosen;
}

// Columns at right angles, the last being `normal` (Duff and others 2017, "Building an orthonormal basis, revisited").
mat3 frame_around(vec3 normal) {
    const float side = normal.z < 0 ? -1 : 1;
    const vec3 leaning = vec3(normal.xy, normal.z + side) / (side + normal.z);
    return mat3(vec3(1, 0, 0) - side * normal.x * leaning, vec3(0, side, 0) - normal.y * leaning, normal);
}

vec3 on_sphere(float turn, float height) {
    return vec3(vec2(cos(2 * pi * turn), sin(2 * pi * turn)) * sqrt(max(1 - height * height, 0)), height);
}

// A lobe of GGX facets.
struct Facets {
    mat3 frame;
    vec3 alphas;  // along the frame's first two columns, and then 1
};

Facets round_facets(vec3 normal, float alpha) {
    return Facets(frame_around(normal), vec3(alpha, alpha, 1));
}

Facets gloss_facets(Brdf brdf) {
    if (!with_lobes || brdf.stretched_alpha == 0) {
        return round_facets(brdf.normal, is_sharp(brdf.roughness) ? 0 : brdf.roughness * brdf.roughness);
    }
    return Facets(mat3(brdf.tangent, cross(brdf.normal, brdf.tangent), brdf.normal),
                  vec3(brdf.stretched_alpha, punctual_alpha(brdf.roughness), 1));
}

Facets coat_facets(Brdf brdf) {
    return round_facets(brdf.coat_normal,
                        is_sharp(brdf.coat_roughness) ? 0 : brdf.coat_roughness * brdf.coat_roughness);
}

// Dupuy and Benyoub 2023, "Sampling visible GGX normals with spherical caps".
vec3 sample_facet(Facets facets, vec3 to_eye, vec2 random) {
    if (facets.alphas.x == 0) return facets.frame[2];
    const vec3 eye = normalize(to_eye * facets.frame * facets.alphas);
    return facets.frame * unit_or((on_sphere(random.x, mix(1, -eye.z, random.y)) + eye) * facets.alphas, vec3(0, 0, 1));
}

// Of the direction in which such a facet mirrors the eye.
float reflection_density(Facets facets, vec3 to_eye, vec3 to_light) {
    if (facets.alphas.x == 0) return 0;
    const vec3 eye = to_eye * facets.frame;
    const vec3 facet = unit_or(to_eye + to_light, facets.frame[2]) * facets.frame / facets.alphas;
    const float distribution = 1 / (pi * facets.alphas.x * facets.alphas.y * dot(facet, facet) * dot(facet, facet));
    return facet.z > 0 ? distribution / (2 * (eye.z + length(eye * facets.alphas))) : 0;
}

// The share of the facets that the eye sees which the light reaches too.
float unshadowed_share(Facets facets, vec3 to_eye, vec3 to_light) {
    const vec3 eye = to_eye * facets.frame;
    const vec3 light = to_light * facets.frame;
    const vec2 lengths = vec2(length(eye * facets.alphas), length(light * facets.alphas));
    const float cosine = max(eye.z, 1e-4);
    return light.z > 0 ? min(light.z * (cosine + lengths.x) / (light.z * lengths.x + cosine * lengths.y), 1) : 0;
}

// With which `sample_bsdf` gives a direction, by solid angle, through the lobes that have one.
float bsdf_density(Bsdf bsdf, vec3 to_light) {
    const Brdf brdf = bsdf.brdf;
    const float cosine = dot(brdf.normal, to_light);
    float density = cosine > 0 ? (bsdf.matte_chances.x * cosine + bsdf.matte_chances.z / 2) / pi
                               : bsdf.matte_chances.y * -cosine / pi;
    density += bsdf.glossy_chances.x * reflection_density(gloss_facets(brdf), brdf.to_eye, to_light);
    if (with_lobes && bsdf.glossy_chances.y > 0) {
        density += bsdf.glossy_chances.y * reflection_density(coat_facets(brdf), brdf.to_eye, to_light);
    }
    return density;
}

// What `reflect_light` is given for those lobes alone.
Brdf lobes_with_density(Brdf brdf) {
    if (has_sharp_gloss(brdf)) brdf.facing = brdf.grazing = vec3(0);
    if (is_sharp(brdf.coat_roughness)) brdf.coat_gain = 0;
    brdf.transmitted = vec3(0);
    return brdf;
}

struct BsdfSample {
    vec3 direction;
    vec3 weight;  // the lobe's value times the cosine, over its chance and its own density
    uint lobe;
    float alpha;  // the lobe's width: 0 if it is sharp, and 1 if it is matte
    bool passes;  // true if it goes on to the other side
};

uint choose_lobe(Bsdf bsdf, inout float choice, out float chance) {
    const vec3 glossy = bsdf.glossy_chances;
    const vec3 matte = bsdf.matte_chances;
    const bool is_glossy = choose(choice, sum_of(matte) > 0 ? sum_of(glossy) : 1);
    const vec3 chances = is_glossy ? glossy : matte;
    uint place = 0;
    if (with_lobes && !choose(choice, chances.x / sum_of(chances))) {
        place = choose(choice, chances.y / (chances.y + chances.z)) ? 1 : 2;
    }
    chance = place == 0 ? chances.x : place == 1 ? chances.y : chances.z;
    return place + (is_glossy ? lobe_gloss : lobe_diffuse);
}

BsdfSample sample_matte(Brdf brdf, uint lobe, vec2 random) {
    const float height = lobe == lobe_sheen ? 1 - random.y : sqrt(1 - random.y);
    const vec3 direction = frame_around(brdf.normal) * on_sphere(random.x, height);
    if (!with_lobes || lobe == lobe_diffuse) return BsdfSample(direction, brdf.diffuse, lobe, 1, false);
    if (lobe == lobe_diffuse_transmission) return BsdfSample(-direction, brdf.scattered, lobe, 1, true);
    // Sheen lies toward the horizon, so its directions are spread evenly.
    const float value = sheen_lobe(brdf, normalize(direction + brdf.to_eye), height);
    return BsdfSample(direction, brdf.sheen_color * (value * height * 2 * pi), lobe, 1, false);
}

// A ray that a facet sends to the wrong side is mirrored back, so that rough glass loses no light.
BsdfSample sample_transmission(Bsdf bsdf, vec3 facet, inout float choice, float steps) {
    const Brdf brdf = bsdf.brdf;
    BsdfSample result =
        BsdfSample(reflect(-brdf.to_eye, facet), brdf.transmitted, lobe_transmission, bsdf.transmission_alpha, true);
    if (bsdf.inner_tint != vec3(0)) {
        const float mirrored = reflectance(dot(brdf.to_eye, facet), bsdf.ior_ratio);
        const float chance = steps > 0 ? stratified_chance(mirrored, steps) : mirrored;
        result.passes = !choose(choice, chance);
        result.weight *= result.passes ? bsdf.inner_tint * (1 - mirrored) / (1 - chance) : vec3(mirrored / chance);
    }
    if (result.passes && bsdf.ior_ratio > 0) {
        result.direction = unit_or(refract(-brdf.to_eye, facet, 1 / bsdf.ior_ratio), -brdf.normal);
    }
    const bool goes_down = dot(result.direction, brdf.normal) < 0;
    if (goes_down != result.passes) result.direction = reflect(result.direction, brdf.normal);
    return result;
}

// `steps` is as for `stratified_chance`, or 0.
BsdfSample sample_bsdf(Bsdf bsdf, inout float choice, vec2 random, float steps) {
    const Brdf brdf = bsdf.brdf;
    float chance;
    const uint lobe = choose_lobe(bsdf, choice, chance);
    BsdfSample result;
    if (lobe >= lobe_diffuse) {
        result = sample_matte(brdf, lobe, random);
    } else {
        Facets facets = gloss_facets(brdf);
        if (with_lobes && lobe == lobe_coat) facets = coat_facets(brdf);
        if (with_lobes && lobe == lobe_transmission) facets = round_facets(brdf.normal, bsdf.transmission_alpha);
        const vec3 facet = sample_facet(facets, brdf.to_eye, random);
        const vec3 direction = reflect(-brdf.to_eye, facet);
        const float tilt = fresnel_weight(dot(facet, brdf.to_eye));
        const vec3 mirrored = with_lobes && lobe == lobe_coat
                                  ? vec3(brdf.coat_gain * mix(dielectric_reflectance, 1, tilt))
                                  : mix(brdf.facing, brdf.grazing, tilt);
        result = BsdfSample(direction, mirrored * unshadowed_share(facets, brdf.to_eye, direction), lobe,
                            facets.alphas.x, false);
        if (with_lobes && lobe == lobe_transmission) result = sample_transmission(bsdf, facet, choice, steps);
    }
    result.weight = chance > 0 ? result.weight / chance : vec3(0);
    return result;
}

#endif
