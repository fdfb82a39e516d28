// Convolves a probe with the lobes of an environment's bands. As in lighting/prefilter.cpp, it sums the whole sphere,
// so that a small lamp leaves no speckles: by fine patches where a lobe changes quickly, and by coarse ones elsewhere.
#version 460

#include "render/light/environment.glsl"
#include "render/probe/probe_faces.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const float fine_within_cosine = 0.94;
const float fine_below_alpha = 0.2;

vec4 weigh(LightPatch part, vec3 direction, float alpha) {
    return vec4(part.power * band_lobe(dot(direction, part.center), alpha),
                part.solid_angle * band_lobe(dot(direction, part.middle), alpha));
}

void main() {
    const uint band = gl_WorkGroupID.z;
    const uvec2 texel = gl_GlobalInvocationID.xy;
    const uint steps = probe_band_steps(band);
    if (any(greaterThan(texel, uvec2(steps)))) return;
    const vec3 direction = map_direction(texel, steps);
    const float alpha = finest_band_alpha * float(1u << band);
    vec4 sum = vec4(0);
    for (uint coarse = 0; coarse < coarse_patch_count; ++coarse) {
        const LightPatch whole = p.patches.at[coarse];
        if (alpha > fine_below_alpha || dot(whole.middle, direction) < fine_within_cosine) {
            sum += weigh(whole, direction, alpha);
            continue;
        }
        for (uint fine = 0; fine < patches_per_face; ++fine) {
            sum += weigh(p.patches.at[coarse_patch_count + coarse * patches_per_face + fine], direction, alpha);
        }
    }
    imageStore(images[p.target], ivec2(texel.x + probe_band_left(band), texel.y), vec4(sum.rgb / sum.a, 1));
}
