// The layers behind a pixel's nearest: Münstermann and others 2018, "Moment-based order-independent transparency", with
// four power moments over each pixel's own range of depths.
#ifndef ORIEL_RENDER_DEEP_GLSL
#define ORIEL_RENDER_DEEP_GLSL

#include "render/core/view.glsl"
#include "render/translucency/translucency_data.h"

const float deep_sum_unit = 1 << 26;
const float largest_deep_light = 1e7;

int64_t to_sum(float value) {
    return int64_t(round(value * deep_sum_unit));
}

vec4 from_sums(int64_t sums[4]) {
    return vec4(sums[0], sums[1], sums[2], sums[3]) / deep_sum_unit;
}

float warp(ViewRow view, float depth) {
    const float ahead = view_distance(view, depth);
    return view.orthographic != 0 ? ahead : log2(ahead);
}

// Of all the absorbance, the share that lies before a place. Three points with weights can always be made to have the
// moments, with one of them at the place; the weights before it bound the share, and its own is split.
float share_before(vec4 moments, float place) {
    const float bias = 2e-6;
    const vec4 m = mix(moments, vec4(0, 0.375, 0, 0.375), bias);
    // The other two are the roots of a polynomial, whose terms solve the moments' Hankel system.
    const float variance = max(m.y - m.x * m.x, 1e-9);
    const float lean = (m.z - m.x * m.y) / variance;
    const float rest = max(m.w - m.y * m.y - lean * lean * variance, 1e-9);
    const float square = (place * place - m.y - lean * (place - m.x)) / rest;
    const float linear = (place - m.x) / variance - lean * square;
    const float fixed_term = 1 - linear * m.x - square * m.y;
    const float root = sqrt(max(linear * linear - 4 * square * fixed_term, 0));
    const float pivot = -(linear + (linear < 0 ? -root : root)) / 2;
    const vec2 others = clamp(vec2(pivot / square, fixed_term / pivot), -1e4, 1e4);
    const vec3 points = vec3(place, others);
    const vec3 weights = (m.y - m.x * (points.yzx + points.zxy) + points.yzx * points.zxy) /
                         ((points - points.yzx) * (points - points.zxy));
    const float share = dot(weights, vec3(0.5, lessThan(others, vec2(place))));
    return share > 0 ? min(share, 1) : 0;
}

#endif
