// One pixel's error says little of its variance, so that is averaged over its neighbours. A firefly, whose light lies
// in one half of its samples and far above that of all those neighbours, is dimmed.
#version 460
#include "render/path/denoise.glsl"

const int reach = 2;
// How many times as bright as its neighbours a pixel may be for one half of its samples alone.
const float brightest_outlier = 8;

vec4 with_variance(vec4 own, vec4 around, bool dims_fireflies) {
    const float brightness = length(own.rgb);
    const float in_both_halves = max(brightness - sqrt(own.a), 0);
    const float limit = 2 * in_both_halves + brightest_outlier * length(around.rgb);
    const float kept = dims_fireflies && brightness > limit ? limit / brightness : 1;
    // A pixel that is itself far off must know so, or it would keep its error.
    return vec4(own.rgb * kept, max(around.a, own.a * kept * kept / 2));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_picture(pixel)) return;
    const Shape shape = shape_at(pixel);
    DenoisedLight light = p.source.at[index_of(pixel)];
    if (shape.nearness > 0) {
        // A pixel without like neighbours has only itself to go by.
        float total = 0.02;
        mat3x4 sum = mat3x4(light.direct, light.matte, light.glossy) * total;
        for (int tap = 0; tap < (2 * reach + 1) * (2 * reach + 1); ++tap) {
            const ivec2 offset = ivec2(tap % (2 * reach + 1), tap / (2 * reach + 1)) - reach;
            const uint index = index_of(pixel + offset);
            const vec4 other = p.shapes.at[index];
            if (offset == ivec2(0) || !is_in_picture(pixel + offset) || other.w == 0) continue;
            const float weight = 1 / (1 + shape_distance(shape, other, offset));
            const DenoisedLight near = p.source.at[index];
            sum += mat3x4(near.direct, near.matte, near.glossy) * weight;
            total += weight;
        }
        sum /= total;
        light = DenoisedLight(with_variance(light.direct, sum[0], false), with_variance(light.matte, sum[1], true),
                              with_variance(light.glossy, sum[2], true));
    }
    p.target.at[index_of(pixel)] = light;
}
