// One level of the a-trous filter. A neighbour counts while it shows the same surface, and its light differs by no more
// than the noise of the two explains. That test is the same from both sides, so bright noise is spread and not lost.
#version 460
#include "render/path/denoise.glsl"

float light_distance(vec4 own, vec4 other) {
    const vec3 difference = own.rgb - other.rgb;
    return dot(difference, difference) / (own.a + other.a + 1e-30);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_picture(pixel)) return;
    const Shape shape = shape_at(pixel);
    const DenoisedLight own = p.source.at[index_of(pixel)];
    mat3x4 sum = mat3x4(own.direct, own.matte, own.glossy);
    vec3 totals = vec3(1);
    const vec3 own_trust = trust_at(index_of(pixel));
    [[dont_unroll]] for (int tap = 0; tap < 9 && shape.nearness > 0; ++tap) {
        const ivec2 way = ivec2(tap % 3, tap / 3) - 1;
        const ivec2 offset = way * int(p.level.stride);
        const uint index = index_of(pixel + offset);
        const vec4 other = p.shapes.at[index];
        if (tap == 4 || !is_in_picture(pixel + offset) || other.w == 0) continue;
        const DenoisedLight near = p.source.at[index];
        const vec3 distances = vec3(light_distance(own.direct, near.direct), light_distance(own.matte, near.matte),
                                    light_distance(own.glossy, near.glossy));
        const vec3 weights = exp(-distances / p.level.tolerances - shape_distance(shape, other, offset)) *
                             (tap % 2 == 0 ? 0.25 : 0.5) * min(1 + trust_at(index) - own_trust, 1);
        sum += mat3x4(near.direct * vec4(weights.xxx, weights.x * weights.x),
                      near.matte * vec4(weights.yyy, weights.y * weights.y),
                      near.glossy * vec4(weights.zzz, weights.z * weights.z));
        totals += weights;
    }
    p.target.at[index_of(pixel)] =
        DenoisedLight(sum[0] / vec4(totals.xxx, totals.x * totals.x), sum[1] / vec4(totals.yyy, totals.y * totals.y),
                      sum[2] / vec4(totals.zzz, totals.z * totals.z));
}
