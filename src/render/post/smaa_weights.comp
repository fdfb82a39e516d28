// SMAA's second pass: follows each edge to the ends of its run, and looks up its areas. It writes those of the top
// edge, and then those of the left one.
#version 460

#include "render/post/smaa.glsl"

// Fewer columns than this are better taken as short straight runs.
const uint shortest_diagonal = 4;

ivec2 view_size;
ivec2 view_offset;

uint edges_at(ivec2 pixel) {
    const ivec2 within = clamp(pixel, ivec2(0), view_size - 1);
    const uint edges = uint(texelFetch(textures[p.edges], view_offset + within, 0).r * both_edges + 0.5);
    return within == pixel ? edges : 0;
}

bool has_edge(ivec2 pixel, uint side) {
    return (edges_at(pixel) & side) != 0;
}

struct RunEnd {
    uint pixels;  // beyond the one that looks
    uint turn;
};

vec2 areas_of(bool diagonal, RunEnd first, RunEnd last) {
    return unpackUnorm2x16(p.areas.at[area_index(diagonal, first.turn, last.turn, first.pixels, last.pixels)]);
}

// The pixels of a straight run follow each other `along` it, and have their edge on `side`.
struct Straight {
    ivec2 along;
    uint side;
    uint crossing_side;
};

// The pixel whose crossing side lies at the end of a run, some pixels from `pixel` in a direction of 1 or -1.
ivec2 past_end(Straight run, ivec2 pixel, int direction, uint pixels) {
    return pixel + run.along * (direction * int(pixels) + max(direction, 0));
}

RunEnd follow_straight(Straight run, ivec2 pixel, int direction) {
    for (uint pixels = 0; pixels < p.quality.straight_reach; ++pixels) {
        const ivec2 joint = past_end(run, pixel, direction, pixels);
        const uint turn = (has_edge(joint, run.crossing_side) ? turn_own : 0) |
                          (has_edge(joint - run.along.yx, run.crossing_side) ? turn_other : 0);
        const bool goes_on = has_edge(pixel + run.along * direction * int(pixels + 1), run.side);
        if (turn != 0 || !goes_on) return RunEnd(pixels, turn);
    }
    return RunEnd(p.quality.straight_reach, 0);
}

// For each side, 1 if the crossing edge goes on for a second pixel: it is then a corner, not a step.
vec2 corners_at(Straight run, ivec2 joint) {
    return vec2(has_edge(joint + run.along.yx, run.crossing_side),
                has_edge(joint - 2 * run.along.yx, run.crossing_side));
}

vec2 straight_areas_at(Straight run, ivec2 pixel) {
    const RunEnd first = follow_straight(run, pixel, -1);
    const RunEnd last = follow_straight(run, pixel, 1);
    const vec2 areas = areas_of(false, first, last);
    if (p.quality.corner_rounding == 1 || areas == vec2(0)) return areas;
    const float nearer_last = 0.5 + 0.5 * sign(float(first.pixels) - float(last.pixels));
    const vec2 corners = mix(corners_at(run, past_end(run, pixel, -1, first.pixels)),
                             corners_at(run, past_end(run, pixel, 1, last.pixels)), nearer_last);
    return areas * mix(vec2(1), vec2(p.quality.corner_rounding), corners);
}

// A diagonal run is a stair of top edges, one in each column. Whether a left edge leads from that of `pixel` to the
// next.
bool has_riser(ivec2 pixel, ivec2 step) {
    return has_edge(max(pixel, pixel + step) - ivec2(0, 1), edge_left);
}

// At its end, a stair may take a flatter or a steeper step, which leaves the diagonal as a straight run's turn does.
uint diagonal_turn(ivec2 end, ivec2 step) {
    const uint steeper = step.y > 0 ? turn_own : turn_other;
    if (!has_riser(end, step))
        return has_edge(end + ivec2(step.x, 0), edge_top) ? (turn_own | turn_other) - steeper : 0;
    const ivec2 higher = end + ivec2(0, step.y);
    return has_riser(higher, step) && has_edge(higher + step, edge_top) ? steeper : 0;
}

uint count_steps(ivec2 pixel, ivec2 step, uint reach) {
    uint steps = 0;
    for (; steps < reach && has_riser(pixel, step) && has_edge(pixel + step, edge_top); ++steps) pixel += step;
    return steps;
}

// Returns false if the pixel's top edge is part of no diagonal run.
bool find_diagonal(ivec2 pixel, out vec2 areas) {
    for (int slope = -1; slope <= 1; slope += 2) {
        const ivec2 step = ivec2(1, slope);
        const uint before = count_steps(pixel, -step, p.quality.diagonal_reach);
        const uint after = count_steps(pixel, step, p.quality.diagonal_reach);
        if (before + after + 1 < shortest_diagonal) continue;
        areas = areas_of(true, RunEnd(before, diagonal_turn(pixel - step * int(before), -step)),
                         RunEnd(after, diagonal_turn(pixel + step * int(after), step)));
        return true;
    }
    return false;
}

// Whether the pixel's left edge is a riser of a diagonal run, whose top edges already account for it.
bool is_riser(ivec2 pixel) {
    const uint reach = min(p.quality.diagonal_reach, shortest_diagonal);
    for (int slope = -1; slope <= 1; slope += 2) {
        const ivec2 step = ivec2(1, slope);
        const ivec2 tread = pixel + ivec2(0, max(slope, 0));
        const uint before = has_edge(tread, edge_top) ? count_steps(tread, -step, reach) : 0;
        if (before > 0 && before + count_steps(tread, step, reach) + 1 >= shortest_diagonal) return true;
    }
    return false;
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    view_size = view.size;
    view_offset = view.atlas_offset;

    const uint edges = edges_at(pixel);
    vec2 top = vec2(0);
    vec2 left = vec2(0);
    if ((edges & edge_top) != 0 && !find_diagonal(pixel, top)) {
        top = straight_areas_at(Straight(ivec2(1, 0), edge_top, edge_left), pixel);
    }
    if ((edges & edge_left) != 0 && !is_riser(pixel)) {
        left = straight_areas_at(Straight(ivec2(0, 1), edge_left, edge_top), pixel);
    }
    imageStore(images[p.weights], view.atlas_offset + pixel, vec4(top, left));
}
