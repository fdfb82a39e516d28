// Where a ray lies within a river, and the river around a point. A piece is convex: it lies between two sections and
// two upright sides, under a tilted surface and over a floor parallel to that.
#ifndef ORIEL_RENDER_WATER_RIVER_GLSL
#define ORIEL_RENDER_WATER_RIVER_GLSL

#include "render/water/prism.glsl"

// A ray is followed through this many pieces, which is further than light reaches through water.
const int most_passed_pieces = 32;

// A point in a piece's own terms: how far past its first section and short of its second it lies, how far to the
// right of its middle, and how far above its surface. Each is an affine function of the point.
struct PieceFrame {
    RiverSection from;
    RiverSection to;
    vec2 direction;
    float fall;
    float half_width;
};

PieceFrame frame_of(WaterAccess water, WaterBody body, uint piece) {
    PieceFrame frame;
    frame.from = water.sections.at[body.first_section + piece];
    frame.to = water.sections.at[body.first_section + piece + 1];
    const vec3 step =
        (frame.to.center - frame.from.center) / max(distance(frame.to.center.xz, frame.from.center.xz), 1e-12);
    frame.direction = step.xz;
    frame.fall = step.y;
    frame.half_width = max(frame.from.half_width, frame.to.half_width);
    return frame;
}

vec4 rates_in(PieceFrame frame, vec3 step) {
    return vec4(dot(step.xz, frame.from.along), -dot(step.xz, frame.to.along),
                dot(step.xz, vec2(-frame.direction.y, frame.direction.x)),
                step.y - frame.fall * dot(step.xz, frame.direction));
}

// `point` is relative to the body's centre.
vec4 place_in(PieceFrame frame, vec3 point) {
    vec4 place = rates_in(frame, point - frame.from.center);
    place.y = dot(frame.to.center.xz - point.xz, frame.to.along);
    return place;
}

// A ray's way through one piece, or through several in a row.
struct Passage {
    vec2 ways;  // empty unless x < y
    bool enters_surface;
    bool leaves_surface;
    int onward;  // the step to the piece that it leaves into, or 0
};

Passage pass_piece(WaterAccess water, WaterBody body, uint piece, MediaRay ray) {
    const PieceFrame frame = frame_of(water, body, piece);
    const vec4 start = place_in(frame, ray.origin - body.center);
    const vec4 rate = rates_in(frame, ray.direction);
    const vec2 past_first = between(start.x, rate.x, 0, endless);
    const vec2 short_of_second = between(start.y, rate.y, 0, endless);
    const vec2 heights = between(start.w, rate.w, -body.depth, 0);
    const vec2 ways = overlap(overlap(past_first, short_of_second),
                              overlap(heights, between(start.z, rate.z, -frame.half_width, frame.half_width)));

    // In a bend, the surfaces of two pieces meet with a tiny step. A ray that comes in there has met the surface.
    const bool has_before = body.is_round != 0 || piece > 0;
    const bool has_after = body.is_round != 0 || piece + 1 < body.piece_count;
    const bool meets_step = (has_before && ways.x == past_first.x) || (has_after && ways.x == short_of_second.x);
    const int onward = has_after && ways.y == short_of_second.y ? 1 : has_before && ways.y == past_first.y ? -1 : 0;
    return Passage(ways, meets_step || (rate.w < 0 && ways.x == heights.x), rate.w > 0 && ways.y == heights.y, onward);
}

bool may_meet(vec4 sphere, vec3 origin, vec3 direction, vec2 range) {
    const vec3 offset = sphere.xyz - origin;
    return distance(offset, direction * clamp(dot(offset, direction), range.x, range.y)) <= sphere.w;
}

// The first stretch of a ray within `range` that lies in a river. With `from_outside`, one that it begins in is
// skipped.
Passage pass_river(WaterAccess water, WaterBody body, MediaRay ray, vec2 range, bool from_outside) {
    Passage first = Passage(vec2(endless), false, false, 0);
    uint piece = 0;
    for (uint run = 0; run < body.piece_count; run += river_run_length) {
        if (!may_meet(water.sections.at[body.first_section + run].run, ray.origin - body.center, ray.direction,
                      vec2(range.x, min(range.y, first.ways.x))))
            continue;
        for (uint index = run; index < min(run + river_run_length, body.piece_count); ++index) {
            const Passage passage = pass_piece(water, body, index, ray);
            const vec2 ways = overlap(passage.ways, range);
            if (ways.x >= ways.y || passage.ways.x >= first.ways.x || (from_outside && passage.ways.x <= range.x))
                continue;
            first = passage;
            piece = index;
        }
    }
    for (int passed = 0; passed < most_passed_pieces && first.onward != 0 && first.ways.y < range.y; ++passed) {
        piece = uint(int(piece + body.piece_count) + first.onward) % body.piece_count;
        const Passage next = pass_piece(water, body, piece, ray);
        const bool goes_on = next.ways.x < next.ways.y && next.ways.y > first.ways.y;
        first = Passage(vec2(first.ways.x, goes_on ? next.ways.y : first.ways.y), first.enters_surface,
                        goes_on ? next.leaves_surface : ray.direction.y > 0, goes_on ? next.onward : 0);
    }
    return Passage(overlap(first.ways, range), first.enters_surface && first.ways.x > range.x,
                   first.leaves_surface && first.ways.y < range.y, 0);
}

uint nearest_piece(WaterAccess water, WaterBody body, vec3 point) {
    uint nearest = 0;
    float least = endless;
    for (uint run = 0; run < body.piece_count && least > 0; run += river_run_length) {
        const vec4 sphere = water.sections.at[body.first_section + run].run;
        if (distance(sphere.xyz, point) > 1.01 * sphere.w) continue;
        for (uint index = run; index < min(run + river_run_length, body.piece_count); ++index) {
            const PieceFrame frame = frame_of(water, body, index);
            const vec4 place = place_in(frame, point);
            const float outside =
                max(max(-place.x, -place.y), max(abs(place.z) - frame.half_width, max(place.w, -body.depth - place.w)));
            if (outside < least) nearest = index;
            least = min(least, outside);
        }
    }
    return nearest;
}

// A body of water around one of its points. A river's centre is then on its surface over that point, its heading is
// downstream, and all of it changes smoothly from one piece to the next.
WaterBody body_at(WaterAccess water, uint index, vec3 point) {
    WaterBody body = water.bodies.at[index];
    if (body.piece_count == 0) return body;
    const PieceFrame frame = frame_of(water, body, nearest_piece(water, body, point - body.center));
    const vec4 place = place_in(frame, point - body.center);
    const float share = clamp(place.x / max(place.x + place.y, 1e-12), 0, 1);
    body.center = vec3(point.x, body.center.y + mix(frame.from.center.y, frame.to.center.y, share), point.z);
    body.heading = normalize(mix(frame.from.along, frame.to.along, share) + frame.direction * 1e-6);
    body.course = vec2(mix(frame.from.distance, frame.to.distance, share), place.z);
    body.gradient = body.heading * mix(frame.from.fall, frame.to.fall, share);
    body.half_size = vec2(frame.half_width);
    return body;
}

#endif
