// Blends the quads of a tile in their order. The threads first sift some words of the masks each, and then go through
// what is left, each for its own pixel.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/core/view.glsl"
#include "render/overlay/display.glsl"
#include "render/overlay/quad.glsl"

layout(constant_id = 2) const uint onto = onto_hdr;

layout(local_size_x = quad_tile_size, local_size_y = quad_tile_size) in;
layout(push_constant, scalar) uniform Push {
    DrawQuadsParameters p;
};

const uint threads = quad_tile_size * quad_tile_size;
// What lies behind a surface by less than this many pixels still shows, or a line on a floor would sink into it.
const float leeway_pixels = 3;

// A round has as many words as two levels of bits can index.
const uint round_words = 32 * 32;
shared uint words[round_words];
shared uint filled[32];  // a bit for each of those that is not 0
shared uint any_filled;  // and for each of these

ViewRow view;
QuadRun run;
float nearest = 3e38;  // the way ahead to what is opaque
vec4 sum = vec4(0);
OverlayHit hit = OverlayHit(0, 0);

// lavapipe runs a loop's body once more with no lane active, and still reads from uniform addresses.
uint slot_of_quad(uint word, uint bits) {
    return run.first + min(word * 32 + findLSB(bits), run.count);
}

uint candidates_in(uint word) {
    const uvec2 masks =
        run.first_word + (gl_WorkGroupID.xy + uvec2(0, run.columns)) * run.words + min(word, run.words - 1);
    const uint bits = p.tables.masks.at[masks.x] & p.tables.masks.at[masks.y];
    return word < run.words ? bits : 0;
}

uint sift(uint word, uint candidates) {
    const vec2 middle = (gl_WorkGroupID.xy + 0.5) * quad_tile_size;
    uint kept = 0;
    for (uint bits = candidates; bits != 0; bits &= bits - 1) {
        if (touches(p.tables.placed.at[slot_of_quad(word, bits)], middle, quad_tile_size / 2 + 0.5))
            kept |= 1u << findLSB(bits);
    }
    return kept;
}

void draw(uint slot) {
    PlacedQuad quad = p.tables.placed.at[slot];
    const vec3 pixel = vec3(gl_GlobalInvocationID.xy + 0.5 - quad.corner, 1);
    QuadPoint point;
    if (!find_point(quad, pixel, point)) return;
    const float cover = within_sides(point);
    if (!(cover > 0)) return;

    if ((quad.flags & quad_kind_mask) == quad_widget) quad.image = p.widgets;
    const float depth = dot(quad.depth, pixel);
    const float ahead = view.orthographic != 0 ? depth : 1 / depth;
    const bool is_tested = (quad.flags & quad_is_tested) != 0;
    if ((quad.flags & quad_is_on_screen) == 0 && ahead < min(view.near, 0)) return;
    if (is_tested && ahead - leeway_pixels * pixel_size(view, ahead) > nearest) return;
    const vec4 color = quad_color(quad, point, cover);
    sum = color + sum * (1 - color.a);
    const bool hides = color.a >= (onto == onto_hits ? 0.5 : 1);
    if (hides && is_tested) nearest = min(nearest, ahead);
    if (hides) hit = OverlayHit(quad.owner, ahead);
}

void draw_words(uint first) {
    const uint thread = gl_LocalInvocationIndex;
    uint candidates[round_words / threads];
    [[unroll]] for (uint turn = 0; turn < candidates.length(); ++turn) {
        candidates[turn] = candidates_in(first + turn * threads + thread);
    }
    if (thread < filled.length()) filled[thread] = 0;
    if (thread == 0) any_filled = 0;
    barrier();
    [[unroll]] for (uint turn = 0; turn < candidates.length(); ++turn) {
        const uint word = turn * threads + thread;
        const uint kept = sift(first + word, candidates[turn]);
        if (kept == 0) continue;
        words[word] = kept;
        atomicOr(filled[word / 32], 1u << word % 32);
        atomicOr(any_filled, 1u << word / 32);
    }
    barrier();
    for (uint groups = any_filled; groups != 0; groups &= groups - 1) {
        const uint group = findLSB(groups) & 31;
        for (uint left = filled[group]; left != 0; left &= left - 1) {
            const uint word = group * 32 + (findLSB(left) & 31);
            for (uint bits = words[word]; bits != 0; bits &= bits - 1) draw(slot_of_quad(first + word, bits));
        }
    }
    barrier();
}

void main() {
    view = p.tables.views.at[gl_WorkGroupID.z];
    run = p.tables.runs.at[gl_WorkGroupID.z];
    if (!contains(view, ivec2(gl_WorkGroupID.xy * quad_tile_size))) return;
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    const uint index = pixel_index(view, min(pixel, view.size - 1));
    if (onto != onto_nothing) {
        const uint depth = p.visibility.at[index].y;
        if (depth != 0) nearest = view_distance(view, uintBitsToFloat(depth));
    }
    for (uint first = 0; first < run.words; first += round_words) draw_words(first);
    if (!contains(view, pixel)) return;

    const ivec2 texel = view.atlas_offset + pixel;
    if (onto == onto_hits) p.hits.at[index] = hit;
    if (onto == onto_nothing) imageStore(images[p.target], texel, sum);
    if (onto == onto_display && sum.a > 0) p.display.at[index] = laid_over(sum, p.display.at[index]);
    if (onto == onto_hdr) {
        const vec4 behind = texelFetch(textures[p.source], texel, 0);
        const vec4 light = vec4(sum.rgb / display_scale(p.exposures, p.tables.views, gl_WorkGroupID.z), sum.a);
        imageStore(images[p.target], texel, sum.a > 0 ? min(light + behind * (1 - sum.a), p.largest_value) : behind);
    }
}
