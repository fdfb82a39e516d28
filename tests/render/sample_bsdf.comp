// Samples the BSDF of a surface that faces +Z, and evaluates it in another direction.
#version 460

#include "gpu/parameters.glsl"
#include "render/lighting/lighting_data.h"
#include "render/material/bsdf.glsl"

struct BsdfTrial {
    vec3 random;
    vec3 to_light;
    vec3 sampled;
    float weight;
    float density;  // toward the light
    float value;
};
SHARED_MUTABLE_POINTER(BsdfTrials, BsdfTrial, 4)

struct SampleBsdfParameters {
    LightTables light;
    BsdfTrials trials;
    vec3 to_eye;
    float roughness;
    float metallic;
    float anisotropy;
    float clearcoat;
    float sheen;
    float diffuse_transmission;
};

layout(local_size_x = 64) in;
LARGE_PARAMETERS(SampleBsdfParameters);

void main() {
    const Surface surface = Surface(vec3(0.7), 1, vec3(0, 0, 1), p.roughness, p.metallic, vec3(0), true, true);
    Lobes lobes = no_lobes;
    lobes.anisotropy = p.anisotropy;
    lobes.clearcoat = p.clearcoat;
    lobes.clearcoat_roughness = 0.4;
    lobes.sheen_color = vec3(p.sheen);
    lobes.sheen_roughness = 0.5;
    lobes.diffuse_transmission = p.diffuse_transmission;
    const Bsdf bsdf = make_bsdf(surface, lobes, p.to_eye, 1, p.light.brdf_table);

    BsdfTrial trial = p.trials.at[gl_GlobalInvocationID.x];
    const BsdfSample taken = sample_bsdf(bsdf, trial.random.z, trial.random.xy, 0);
    trial.sampled = taken.direction;
    trial.weight = taken.weight.g;
    trial.density = bsdf_density(bsdf, trial.to_light);
    trial.value = reflect_light(bsdf.brdf, trial.to_light).g;
    p.trials.at[gl_GlobalInvocationID.x] = trial;
}
