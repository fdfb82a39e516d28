// Convolves a captured panorama with the narrowest lobes, by sampling them. A sky has no small bright spots to miss.
#version 460

#include "render/sky/sky_bands.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const uint sample_count = 24;

void main() {
    const SkyCapture capture = p.captures.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    BandTexel band;
    if (!find_band_texel(capture, 0, narrow_bands, texel, band)) return;
    const vec3 side = unit_or(cross(band.direction, vec3(0, 1, 0)), vec3(1, 0, 0));
    const mat3 axes = mat3(side, cross(band.direction, side), band.direction);
    WorldLighting unturned;
    unturned.turn = 0;
    vec4 sum = vec4(0);
    for (uint i = 0; i < sample_count; ++i) {
        // GGX's half vectors, on a spiral.
        const float share = (i + 0.5) / sample_count;
        const float cosine = 2 * (1 - share) / (1 + (band.alpha * band.alpha - 1) * share) - 1;
        const vec2 around = vec2(cos(i * 2.39996323), sin(i * 2.39996323)) * sqrt(max(1 - cosine * cosine, 0));
        const vec2 place = panorama_place(unturned, axes * vec3(around, cosine));
        sum += vec4(sample_panorama(capture.sampled.panorama, place, 0), 1) * max(cosine, 0);
    }
    imageStore(images[capture.written.prefiltered], band.texel, sum / sum.a);
}
