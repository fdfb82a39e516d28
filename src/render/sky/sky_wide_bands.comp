// Convolves a captured panorama with the wide lobes: a subgroup a texel, which sums all the patches.
#version 460

#include "gpu/subgroup.glsl"
#include "render/sky/sky_bands.glsl"

void main() {
    const SkyCapture capture = p.captures.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_WorkGroupID.x * subgroups_per_group + gl_SubgroupID, gl_WorkGroupID.y);
    BandTexel band;
    if (!find_band_texel(capture, narrow_bands, band_count, texel, band)) return;
    vec4 sum = vec4(0);
    for (uint index = gl_SubgroupInvocationID; index < sky_patch_count; index += lane_count) {
        const SkyPatch part = p.patches.at[gl_WorkGroupID.z * sky_patch_count + index];
        sum += part.power * band_lobe(dot(part.middle.xyz, band.direction), band.alpha);
    }
    sum = subgroupAdd(sum);
    if (subgroupElect()) imageStore(images[capture.written.prefiltered], band.texel, sum / sum.a);
}
