// Where a ray lies within the upright prism of a body of water.
#ifndef ORIEL_RENDER_WATER_PRISM_GLSL
#define ORIEL_RENDER_WATER_PRISM_GLSL

#include "render/water/span.glsl"

// Where a line lies between two values.
vec2 between(float start, float rate, float low, float high) {
    if (abs(rate) < 1e-12) return start >= low && start <= high ? vec2(-endless, endless) : vec2(endless, -endless);
    const vec2 ways = clamp((vec2(low, high) - start) / rate, -endless, endless);
    return rate > 0 ? ways : ways.yx;
}

vec2 overlap(vec2 one, vec2 other) {
    return vec2(max(one.x, other.x), min(one.y, other.y));
}

vec2 within_outline(WaterBody body, MediaRay ray) {
    if (body.half_size.x == 0) return vec2(-endless, endless);
    const mat2 axes = mat2(body.heading, -body.heading.y, body.heading.x);
    const vec2 start = (ray.origin.xz - body.center.xz) * axes / body.half_size;
    const vec2 rate = ray.direction.xz * axes / body.half_size;
    if (body.is_round == 0) return overlap(between(start.x, rate.x, -1, 1), between(start.y, rate.y, -1, 1));
    const float speed = length(rate);
    const vec2 heading = speed > 0 ? rate / speed : vec2(1, 0);
    const float miss = start.x * heading.y - start.y * heading.x;
    if (abs(miss) >= 1) return vec2(endless, -endless);
    const float half_chord = sqrt(1 - miss * miss);
    return between(dot(start, heading), speed, -half_chord, half_chord);
}

#endif
