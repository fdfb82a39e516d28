// Shades the nearest layers of each pixel and blends them, front to back, over the opaque picture.
#version 460

#include "gpu/parameters.glsl"
#include "render/translucency/deep.glsl"
#include "render/visibility/blocks.glsl"

LARGE_PARAMETERS(BlendParameters);

#include "render/core/blur_pyramid.glsl"
#include "render/translucency/layer.glsl"

// It shades again, with their rays, the pixels that wait.
layout(constant_id = 2) const bool takes_waiting = false;

// Rough glass blurs as if all that is behind it lay a fixed share farther away: by its true distance, the blur would
// end sharply at every outline.
const float blur_per_spread = 0.15;

// The layers so far, as one.
struct Stack {
    vec3 light;
    vec3 through;
    float direct;
    vec2 shift;  // pixels
    float squared_spread;
    uint nearest_refracting;  // its depth's bits
};

vec2 on_screen(ViewRow view, vec3 position) {
    const vec4 clip = project(view.clip_from_world, position);
    return clip.xy / max(clip.w, 1e-30);
}

void add_layer(inout Stack stack, Layer layer, ViewRow view, ivec2 pixel, uint depth_bits) {
    stack.light += stack.through * layer.light;
    stack.through *= layer.through;
    stack.direct *= layer.direct;
    if (!with_lobes || layer.through == vec3(layer.direct)) return;
    const vec3 position = world_position(view, pixel, uintBitsToFloat(depth_bits));
    stack.shift += on_screen(view, position + layer.bend) - on_screen(view, position);
    stack.squared_spread += layer.spread * layer.spread;
    stack.nearest_refracting = max(stack.nearest_refracting, depth_bits);
}

// Where the picture has no background, glass shows the surroundings.
vec3 refracted(Stack stack, ViewRow view, uint view_index, ivec2 pixel) {
    vec2 point = clamp(vec2(pixel) + 0.5 + stack.shift, vec2(0.5), vec2(view.size) - 0.5);
    if (p.shading.opaque.at[pixel_index(view, ivec2(point))].y > stack.nearest_refracting) point = vec2(pixel) + 0.5;
    const float spread = min(sqrt(stack.squared_spread), 1);
    const float pixels_per_radian = view.orthographic != 0 ? view.size.y : view.pixels_per_metre;
    const vec4 seen = sample_blurred(p.behind, view, point, spread * blur_per_spread * pixels_per_radian);
    if (seen.a > 0.999) return seen.rgb;
    const vec3 position = world_position(view, pixel, uintBitsToFloat(stack.nearest_refracting));
    const vec3 ray = ray_direction(view, ivec2(point));
    Surroundings around = rough_surroundings(p.light, view, view_index, lighting_of(p.light, view, view_index),
                                             position, mat3(ray, ray, ray));
    return seen.rgb + radiance_from(around, ray, spread) * view.exposure * (1 - seen.a);
}

// The nearest of the planes that are `left`, which it takes from them.
uvec2 take_nearest(uint index, inout uint left) {
    uvec2 best = uvec2(0);
    uint best_plane = 0;
    for (uint planes = left; planes != 0; planes &= planes - 1) {
        const uvec2 word = unpackUint2x32(layer_plane(p.shading.layers, findLSB(planes)).at[index]);
        if (word.y > best.y || (word.y == best.y && wins_tie(p.rays.scene, p.shading.visible, word.x, best.x))) {
            best = word;
            best_plane = findLSB(planes);
        }
    }
    left ^= 1u << best_plane;
    return best;
}

// Which of several equally deep fragments the planes kept is a matter of chance, so all of those count as deep.
uint first_deep_depth(uint index) {
    uint depth = ~0u;
    for (uint layer = 0; layer < exact_layers; ++layer) {
        depth = min(depth, uint(layer_plane(p.shading.layers, layer).at[index] >> 32));
    }
    return depth;
}

void leave_to_deep_passes(ViewRow view, ivec2 pixel, Stack stack, vec4 behind, uint first_depth, uint last_depth) {
    uint record;
    if (!reserve_one(p.deep, true, record)) return;
    const float first = warp(view, uintBitsToFloat(first_depth));
    const float span = warp(view, uintBitsToFloat(last_depth)) - first;
    const int64_t zeros[4] = int64_t[4](0, 0, 0, 0);
    DeepPixels(p.deep.items).at[record] =
        DeepPixel(stack.light, pack_pixel(view.atlas_offset + pixel), stack.through, first, behind,
                  span > 0 ? 1 / span : 0, uvec3(0), int64_t[5](0, 0, 0, 0, 0), zeros, zeros, 0);
    // One that shows none of them only keeps the queue, and so the sorting, in use.
    if (stack.through == vec3(0)) return;
    p.shading.layers.counts.at[pixel_index(view, pixel)] = LayerCount(deep_pixel | record, first_depth);
}

void main() {
    PixelBlock block;
    if (takes_waiting ? thread_index() >= queue_length(p.waiting) : !find_listed_block(p.blocks, block)) return;
    if (takes_waiting) block = PixelBlocks(p.waiting.items).at[thread_index()];
    const ViewRow view = p.rays.views.at[block.view];
    const ivec2 pixel = takes_waiting ? unpack_pixel(block.place) : lane_pixel_in(block);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const LayerCount counted = p.shading.layers.counts.at[index];
    if (counted.count == 0) return;
    const uint deep_depth = counted.count > exact_layers ? first_deep_depth(index) : 0;

    Stack stack = Stack(vec3(0), vec3(1), 1, vec2(0), 0, 0);
    for (uint left = (1u << min(counted.count, exact_layers)) - 1; left != 0 && stack.through != vec3(0);) {
        const uvec2 word = take_nearest(index, left);
        if (word.y <= deep_depth) break;
        add_layer(stack, shade_layer(view, block.view, pixel, word.x, uintBitsToFloat(word.y), false), view, pixel,
                  word.y);
    }

    if (defers_rays) {
        const bool waits = has_deferred_rays();
        list_block(p.waiting, waits, PixelBlock(pack_pixel(pixel), block.view));
        if (waits) return;
    }

    const vec4 opaque = texelFetch(textures[p.behind.sharp], view.atlas_offset + pixel, 0);
    vec4 behind = vec4(opaque.rgb * stack.direct, 1 - stack.direct * (1 - opaque.a));
    if (with_lobes && stack.nearest_refracting != 0) {
        behind.rgb += max(stack.through - stack.direct, 0) * refracted(stack, view, block.view, pixel);
    }
    imageStore(images[p.target], view.atlas_offset + pixel, min(behind + vec4(stack.light, 0), p.largest_value));
    if (deep_depth != 0) leave_to_deep_passes(view, pixel, stack, behind, deep_depth, ~counted.depth);
}
