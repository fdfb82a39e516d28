// Blurs a picture by scatter-as-gather, after McGuire and others 2012, "A reconstruction filter for plausible motion
// blur", and Jimenez 2014, "Next generation post processing in Call of Duty: Advanced Warfare". A pixel averages its
// own disc or line without what lies before it. The nearer pixels that spread onto it then cover a share of that.
#version 460

#include "gpu/heap.glsl"
#include "render/core/color.glsl"
#include "render/core/noise.glsl"
#include "render/post/camera_blur.glsl"

const float golden_angle = 2.39996323;
// A spread of fewer pixels stays within its own.
const float least_spread = 0.5;

ViewRow view;
ivec2 pixel;

struct Tap {
    vec4 light;
    vec2 spread;
    uint nearness;
};

// Beyond its border, the picture goes on as it ends.
Tap tap_at(vec2 offset) {
    const ivec2 place = clamp(ivec2(floor(pixel + 0.5 + offset)), ivec2(0), view.size - 1);
    const uvec2 stored = p.spreads.at[pixel_index(view, place)];
    return Tap(finite_or_black(texelFetch(textures[p.source], view.atlas_offset + place, 0)), unpackHalf2x16(stored.x),
               stored.y);
}

// 1 for a tap of another surface before the pixel's own. One that spreads alike counts as the same surface.
float share_in_front(Tap tap, Tap own) {
    const float difference = distance(tap.spread, own.spread) - length(own.spread) / 4;
    return tap.nearness > own.nearness ? smoothstep(0, 1, difference) : 0;
}

int tap_count(float reach) {
    return int(is_lens ? clamp(6 * reach * reach, 32, 128) : clamp(8 * reach, 16, 64));
}

// A circle on the lens is an ellipse among pixels that are not square.
vec2 on_spiral(int tap, float turn) {
    const vec2 squeeze = 1 / (vec2(length(view.plane_right), length(view.plane_down)) * view.pixels_per_metre);
    const float angle = tap * golden_angle + turn * 6.2831853;
    return vec2(cos(angle), sin(angle)) * squeeze;
}

vec4 average_own(Tap own) {
    const float reach = length(own.spread);
    if (reach < least_spread) return own.light;
    const int count = tap_count(reach);
    vec4 sum = own.light * 1e-3;
    float total = 1e-3;
    for (int index = 0; index < count; ++index) {
        const float share = (index + 0.5) / count;
        const Tap tap = tap_at(is_lens ? on_spiral(index, 0) * reach * sqrt(share) : own.spread * (2 * share - 1));
        const float weight = 1 - share_in_front(tap, own);
        sum += tap.light * weight;
        total += weight;
    }
    return sum / total;
}

// The share of the pixel that a tap covers, if it stands for a step of the way to `longest`.
float coverage_of(Tap tap, float away, vec2 longest, int count) {
    const float step = length(longest) / count;
    const float reach = is_lens ? abs(tap.spread.x) : abs(dot(tap.spread, normalize(longest)));
    if (reach < max(away, least_spread)) return 0;
    return is_lens ? 2 * away * step / (reach * reach) : step / reach;
}

vec4 cover_with_front(vec4 behind, Tap own, vec2 longest) {
    const float reach = length(longest);
    const int count = tap_count(reach);
    const float jitter = interleaved_gradient_noise(pixel);
    vec4 sum = vec4(0);
    float covered = 0;
    for (int index = 0; index < count; ++index) {
        const float share = (index + jitter) / count;
        const float along = is_lens ? share : 2 * share - 1;
        const Tap tap = tap_at(is_lens ? on_spiral(index, jitter) * reach * along : longest * along);
        const float weight = share_in_front(tap, own) * coverage_of(tap, abs(along) * reach, longest, count);
        sum += tap.light * weight;
        covered += weight;
    }
    return covered < 1 ? behind * (1 - covered) + sum : sum / covered;
}

// Each thread takes one of the tiles around, and returns its longest spread if that reaches this tile.
uint spread_from_around() {
    const ivec2 step = ivec2(gl_LocalInvocationID.xy) - int(blur_reach_tiles);
    const uvec2 tile = gl_WorkGroupID.xy + step;
    if (any(greaterThan(step, ivec2(blur_reach_tiles))) || any(greaterThanEqual(tile, gl_NumWorkGroups.xy))) return 0;
    const uint spread = p.tiles.at[tile_index(tile)];
    const vec2 gap = max(abs(step) - 1, 0) * float(blur_tile_side);
    return length(unpackHalf2x16(spread)) > length(gap) ? spread : 0;
}

void main() {
    view = p.views.at[gl_WorkGroupID.z];
    pixel = ivec2(gl_GlobalInvocationID.xy);
    const vec2 longest = unpackHalf2x16(longest_in_workgroup(spread_from_around()));
    if (!contains(view, pixel)) return;
    vec4 light = texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
    if (length(longest) >= least_spread) {
        const Tap own = tap_at(vec2(0));
        light = min(cover_with_front(average_own(own), own, longest), p.largest_value);
    }
    imageStore(images[p.target], view.atlas_offset + pixel, light);
}
