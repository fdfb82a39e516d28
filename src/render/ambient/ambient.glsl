// The light from all around a point. The shader declares `p.light` first, as LightTables.
#ifndef ORIEL_RENDER_AMBIENT_GLSL
#define ORIEL_RENDER_AMBIENT_GLSL

#include "render/lighting/environment.glsl"

struct Surroundings {
    WorldLighting world;
};

// `position` is relative to the view's origin.
Surroundings surroundings_at(View view, WorldLighting world, vec3 position) {
    return Surroundings(world);
}

// Over pi.
vec3 irradiance_from(Surroundings around, vec3 normal) {
    return sample_band(around.world, panorama_place(around.world, normal), band_count - 1) * around.world.scale;
}

vec3 radiance_from(Surroundings around, vec3 direction, float alpha) {
    return sample_lobe(around.world, direction, alpha) * around.world.scale;
}

// A smooth lobe escapes more of the occlusion: Lagarde and de Rousiers 2014, "Moving Frostbite to physically based
// rendering".
vec3 reflect_gloss(Surroundings around, Brdf brdf, Gloss gloss, float occlusion) {
    const float alpha = gloss.roughness * gloss.roughness;
    const float open = clamp(pow(brdf.n_dot_v + occlusion, exp2(-16 * alpha - 1)) - 1 + occlusion, 0, 1);
    return gloss.share * radiance_from(around, direction_of(gloss, brdf.to_eye), alpha) * open;
}

// All of it but what is transmitted.
vec3 reflect_ambient(Surroundings around, Brdf brdf, float occlusion) {
    vec3 radiance = (brdf.diffuse + brdf.sheen) * irradiance_from(around, brdf.normal) * occlusion +
                    reflect_gloss(around, brdf, base_gloss(brdf), occlusion);
    if (with_lobes && brdf.coat > 0) radiance += reflect_gloss(around, brdf, coat_gloss(brdf), occlusion);
    if (with_lobes && brdf.scattered != vec3(0)) {
        radiance += brdf.scattered * irradiance_from(around, -brdf.normal) * occlusion;
    }
    return radiance;
}

#endif
