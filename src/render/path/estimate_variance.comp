// One pixel's error says little of its variance, so that is averaged over its neighbours. A firefly, whose light lies
// in one half of its samples and far above that of all those neighbours, is dimmed.
#version 460
#include "render/path/denoise.glsl"

const int reach = 2;
// For each channel: how many times as bright as its neighbours a pixel may be for one half of its samples alone.
const vec3 brightest_outliers = vec3(20, 10, 10);

// `peak` is the brightness of the brightest of the eight nearest pixels.
vec4 with_variance(vec4 own, vec4 around, float peak, float brightest_outlier) {
    const float brightness = length(own.rgb);
    const float in_both_halves = max(brightness - sqrt(own.a), 0);
    const float limit = 2 * in_both_halves + brightest_outlier * length(around.rgb);
    const float kept = brightness > limit ? limit / brightness : 1;
    // A pixel that is itself far off must know so, or it would keep its error. Both of its halves may be lucky, so a
    // lone peak counts as an error too.
    const float excess = max(brightness * kept - peak, 0);
    return vec4(own.rgb * kept,
                max(max(around.a, own.a * kept * kept), excess * excess * 16 / max(p.film.sample_count, 16)));
}

vec3 brightness_of(DenoisedLight light) {
    return vec3(length(light.direct.rgb), length(light.matte.rgb), length(light.glossy.rgb));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_picture(pixel)) return;
    const Shape shape = shape_at(pixel);
    DenoisedLight light = p.source.at[index_of(pixel)];
    if (shape.nearness > 0) {
        // A pixel without like neighbours has only itself to go by.
        float total = 0.02;
        vec3 peaks = vec3(0);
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
            if (max(abs(offset.x), abs(offset.y)) == 1) peaks = max(peaks, brightness_of(near));
        }
        sum /= total;
        light = DenoisedLight(with_variance(light.direct, sum[0], peaks[0], brightest_outliers[0]),
                              with_variance(light.matte, sum[1], peaks[1], brightest_outliers[1]),
                              with_variance(light.glossy, sum[2], peaks[2], brightest_outliers[2]));
    }
    p.target.at[index_of(pixel)] = light;
}
