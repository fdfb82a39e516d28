// One level of bloom's chain down. The last of a view also starts its chain up.
#version 460

#include "render/post/bloom.glsl"

layout(constant_id = 2) const bool reads_picture = false;

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    BloomParameters p;
};

const int most_taps = 6;

vec3 fine_light(ViewRow view, ivec2 texel, float scale) {
    const int level = p.level - 1;
    const ivec2 size = view.size >> level;
    const ivec2 mirrored = clamp(min(max(texel, -1 - texel), 2 * size - 1 - texel), ivec2(0), size - 1);
    const vec4 color = texelFetch(textures[p.source], (view.atlas_offset >> level) + mirrored, max(level - 1, 0));
    return reads_picture ? glowing(p.shape, finite_or_black(color * scale).rgb) : color.rgb;
}

vec3 reduced(ViewRow view, ivec2 texel, const int taps) {
    const ivec2 fine_size = view.size >> (p.level - 1);
    const ivec2 size = view.size >> p.level;
    // One whole size is added, so that the division rounds down.
    const ivec2 first = (2 * (texel + size) - 1) * fine_size / (2 * size) - fine_size;
    const float scale = reads_picture ? display_scale(p.exposures, p.views, gl_WorkGroupID.z) : 1;
    vec2 shares[most_taps];
    [[unroll]] for (int tap = 0; tap < most_taps; ++tap)
        shares[tap] = tent_over(first + tap, texel, fine_size, size);
    vec3 sum = vec3(0);
    [[unroll]] for (int y = 0; y < most_taps; ++y) {
        [[unroll]] for (int x = 0; x < most_taps; ++x) {
            if (max(x, y) < taps) sum += shares[x].x * shares[y].y * fine_light(view, first + ivec2(x, y), scale);
        }
    }
    return sum;
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const int last = last_bloom_level(p.shape, view);
    if (p.level > last || any(greaterThanEqual(texel, view.size >> p.level))) return;

    const bool halves_evenly = (view.size >> (p.level - 1)) % 2 == ivec2(0);
    const vec3 light = halves_evenly ? reduced(view, texel, 4) : reduced(view, texel, most_taps);
    const ivec2 place = (view.atlas_offset >> p.level) + texel;
    if (p.level < last) imageStore(images[p.blurred], place, vec4(light, 0));
    if (p.level == last) imageStore(images[p.sum], place, vec4(light * level_share(p.shape, view, last), 0));
}
