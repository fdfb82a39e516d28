// Temporal anti-aliasing (Karis 2014, "High quality temporal supersampling"). A pixel's past is dropped where something
// nearer hid it, and is otherwise held to the colours around it.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "gpu/heap.glsl"
#include "render/core/color.glsl"
#include "render/core/view.glsl"
#include "render/post/taa_data.h"

const ivec2 group = ivec2(16, 8);
const ivec2 tile = group + 2;
const uint count_mask = 31;
const uint mixed_bit = 32;  // at rest, its samples have met two surfaces, and its depth is the nearer
const uint depth_mask = ~63u;
// Each resampling blurs the past a little, so a moving pixel keeps less of it, and holds it closer to the present.
const float frames_in_motion = 5;
const float deviations_in_motion = 1.5;
const float deviations_at_rest = 3;  // the most by which one of nine can differ
const float full_speed = 0.5;        // pixels a frame
const float least_speed = 0.02;
const float silhouette_share = 0.05;  // of its distance: how much a surface may recede in its last pixel
const float edge_pixels = 4;          // in depth, between two sides of an edge
const float sharpness = 0.2;          // added to Catmull-Rom weights, whose blur would build up

layout(local_size_x = group.x, local_size_y = group.y) in;
layout(push_constant, scalar) uniform Push {
    TaaParameters p;
};

shared vec4 colors[tile.y][tile.x];
shared float depths[tile.y][tile.x];
shared uvec2 motions[tile.y][tile.x];
shared bool any_motion;

ivec2 inside(ViewRow view, ivec2 pixel) {
    return clamp(pixel, ivec2(0), view.size - 1);
}

void load_tile(ViewRow view) {
    if (gl_LocalInvocationIndex == 0) any_motion = false;
    barrier();
    [[unroll]] for (int turn = 0; turn < 2; ++turn) {
        const int index = int(gl_LocalInvocationIndex) + turn * group.x * group.y;
        if (index >= tile.x * tile.y) break;
        const ivec2 place = ivec2(index % tile.x, index / tile.x);
        const ivec2 pixel = inside(view, ivec2(gl_WorkGroupID.xy) * group + place - 1);
        colors[place.y][place.x] = finite_or_black(texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0));
        depths[place.y][place.x] = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
        const uvec2 moved = p.motion.at[pixel_index(view, pixel)];
        motions[place.y][place.x] = moved;
        if (length(unpackHalf2x16(moved.x)) > least_speed) any_motion = true;
    }
    barrier();
}

// Of the nine pixels around one.
struct Neighbours {
    vec4 least;
    vec4 most;
    vec4 mean;
    vec4 deviation;
    float nearest_depth;
    float farthest_depth;
    ivec2 to_nearest;
};

Neighbours neighbours_of(ivec2 place) {
    const vec4 own = colors[place.y][place.x];
    Neighbours around = Neighbours(own, own, vec4(0), vec4(0), depths[place.y][place.x], 1, ivec2(0));
    [[unroll]] for (int index = 0; index < 9; ++index) {
        const ivec2 step = ivec2(index % 3, index / 3) - 1;
        const vec4 color = colors[place.y + step.y][place.x + step.x];
        const vec4 change = clamp(color - own, -1e18, 1e18);
        around.least = min(around.least, color);
        around.most = max(around.most, color);
        around.mean += change / 9;
        around.deviation += change * change / 9;
        const float depth = depths[place.y + step.y][place.x + step.x];
        around.farthest_depth = min(around.farthest_depth, depth);
        if (depth > around.nearest_depth) {
            around.nearest_depth = depth;
            around.to_nearest = step;
        }
    }
    around.deviation = sqrt(max(around.deviation - around.mean * around.mean, 0));
    around.mean += own;
    return around;
}

vec4 past_texel(ViewRow view, TaaPast past, ivec2 pixel) {
    return texelFetch(textures[past.picture], past.atlas_offset + inside(view, pixel), 0);
}

// By cubic weights, less the corners. `place` is in whole numbers at pixels' centres.
vec4 past_color(ViewRow view, TaaPast past, vec2 place) {
    const ivec2 first = ivec2(floor(place));
    const vec2 t = place - first;
    if (t == vec2(0)) return past_texel(view, past, first);
    const vec2 u = 1 - t;
    const vec2 lift = sharpness * t * u;
    const vec2 weights[4] = vec2[](-0.5 * t * u * u - lift, 1 + t * t * (1.5 * t - 2.5) + lift,
                                   1 + u * u * (1.5 * u - 2.5) + lift, -0.5 * u * t * t - lift);
    vec4 sum = vec4(0);
    float total = 0;
    [[unroll]] for (int index = 0; index < 16; ++index) {
        const ivec2 tap = ivec2(index % 4, index / 4);
        if (tap.x % 3 == 0 && tap.y % 3 == 0) continue;
        const float weight = weights[tap.x].x * weights[tap.y].y;
        sum += weight * past_texel(view, past, first + tap - 1);
        total += weight;
    }
    return sum / total;
}

float finite_distance(ViewRow view, float depth) {
    return min(view_distance(view, max(depth, 0)), 1e30);
}

bool is_edge(ViewRow view, float near_depth, float far_depth) {
    const float near = finite_distance(view, near_depth);
    return finite_distance(view, far_depth) - near > edge_pixels * pixel_size(view, near);
}

// Whether what the past shows lay in front of the point, by more than the slope of its surface explains. A slope goes
// on to both sides of the pixel; a step to one side is an edge, whose near side may still be steep.
bool was_hidden(ViewRow view, TaaPast past, float seen_depth, float expected_depth, float depth, Neighbours around) {
    const float own = finite_distance(view, depth);
    const float nearest = finite_distance(view, around.nearest_depth);
    const float beyond = max(finite_distance(view, around.farthest_depth) - own, silhouette_share * abs(nearest));
    const float leeway = 2 * min(own - nearest, beyond) + 2 * pixel_size(view, nearest);
    view.depth_terms = past.depth_terms;
    return finite_distance(view, seen_depth) < finite_distance(view, expected_depth) - leeway;
}

// What is brighter than white counts as white does, so that a glint cannot take over its pixel.
vec4 blend(vec4 past, vec4 present, float frames) {
    const float past_weight = (frames - 1) / max(peak_of(past.rgb), 1);
    const float present_weight = 1 / max(peak_of(present.rgb), 1);
    const float total = past_weight + present_weight;
    return past * (past_weight / total) + present * (present_weight / total);
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, ivec2(gl_WorkGroupID.xy) * group)) return;
    load_tile(view);
    if (!contains(view, pixel)) return;

    const ivec2 place = ivec2(gl_LocalInvocationID.xy) + 1;
    const float depth = depths[place.y][place.x];
    const Neighbours around = neighbours_of(place);
    // An edge's pixels move with what is in front.
    const uvec2 moved = motions[place.y + around.to_nearest.y][place.x + around.to_nearest.x];
    const vec2 motion = unpackHalf2x16(moved.x);
    const vec2 before = pixel - motion;
    const float speed = min(length(motion) / full_speed, 1);

    TaaPast past = p.pasts.at[gl_WorkGroupID.z];
    const ivec2 nearest_before = ivec2(round(before));
    vec4 color = colors[place.y][place.x];
    float frames = 1;
    bool is_mixed = false;
    float resting_depth = depth;
    if (uint64_t(past.records) != 0 && nearest_before == inside(view, nearest_before)) {
        const uint record = past.records.at[nearest_before.y * past.row_pitch + nearest_before.x];
        const float rescale = view.exposure / uintBitsToFloat(past.exposure.at[0]);
        const vec4 seen = past_color(view, past, before) * vec4(vec3(rescale), 1);
        const float past_depth = uintBitsToFloat(record & depth_mask);
        const bool was_mixed = (record & mixed_bit) != 0;
        // A mixed pixel's nearer part has left only if anything moves here. Else this sample just missed it.
        if ((was_mixed && !any_motion) ||
            !was_hidden(view, past, past_depth, uintBitsToFloat(moved.y), depth, around)) {
            is_mixed = was_mixed || is_edge(view, past_depth, depth);
            if (is_mixed) resting_depth = max(depth, past_depth);
            const vec4 reach = around.deviation * mix(deviations_at_rest, deviations_in_motion, speed);
            const vec4 held = clamp(clamp(seen, around.mean - reach, around.mean + reach), around.least, around.most);
            frames = min((record & count_mask) + 1, round(mix(taa_frames, frames_in_motion, speed)));
            color = finite_or_black(blend(held, color, frames));
        }
    }
    imageStore(images[p.target], view.atlas_offset + pixel, min(color, p.largest_value));
    // The pixels beside a moving edge hold some of its colour, and so must be dropped with it.
    const bool moves = uint64_t(past.records) != 0 && length(motion) > least_speed;
    const uint kept = floatBitsToUint(moves ? around.nearest_depth : resting_depth) & depth_mask;
    p.records.at[pixel_index(view, pixel)] = kept | (is_mixed && !moves ? mixed_bit : 0) | uint(frames);
    if (pixel == ivec2(0)) p.exposures.at[gl_WorkGroupID.z] = floatBitsToUint(view.exposure);
}
