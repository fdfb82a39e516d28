// Tests of a box against a view and its depth pyramid. All err toward "visible".
#ifndef ORIEL_RENDER_BOUNDS_GLSL
#define ORIEL_RENDER_BOUNDS_GLSL

#include "render/view.glsl"
#include "render/visibility/visibility_data.h"

// Room for the rounding by which a vertex may leave its projected box.
const float snap_margin_pixels = 1.0 / 64;
const float depth_margin = 1.00002;

// In world space: center +- each axis.
struct OrientedBox {
    vec3 center;
    mat3 axes;
};

struct ClipBox {
    vec4 center;
    mat3x4 axes;
};

ClipBox project(Projection rows, OrientedBox box) {
    return ClipBox(project(rows, box.center),
                   mat3x4(project_direction(rows, box.axes[0]), project_direction(rows, box.axes[1]),
                          project_direction(rows, box.axes[2])));
}

// The largest value over the box of a plane's equation.
float highest(ClipBox box, vec4 plane) {
    return dot(plane, box.center) + dot(abs(plane * box.axes), vec3(1));
}

bool in_frustum(ClipBox box, View view, float margin_pixels) {
    const vec2 before = vec2(view.center) + margin_pixels;
    const vec2 after = vec2(view.size - view.center) + margin_pixels;
    const float sides = min(min(highest(box, vec4(1, 0, 0, before.x)), highest(box, vec4(-1, 0, 0, after.x))),
                            min(highest(box, vec4(0, 1, 0, before.y)), highest(box, vec4(0, -1, 0, after.y))));
    return min(sides, min(highest(box, vec4(0, 0, 1, 0)), highest(box, vec4(0, 0, -1, depth_margin)))) >= 0;
}

// The pixels whose samples a box may cover, and its nearest depth.
struct Footprint {
    bool bounded;  // false if the box reaches the near plane
    ivec2 first;
    ivec2 last;
    float depth;
};

Footprint footprint(ClipBox box, View view, float margin_pixels) {
    vec2 low = vec2(3e38);
    vec3 high = vec3(-3e38);
    [[unroll]] for (uint corner = 0; corner < 8; ++corner) {
        const vec4 clip = box.center + box.axes * (vec3(uvec3(corner, corner >> 1, corner >> 2) & 1) * 2 - 1);
        const vec3 point = clip.xyz / clip.w;
        low = min(low, point.xy);
        high = max(high, point);
    }
    const vec2 to_samples = vec2(view.center) - 0.5;
    return Footprint(highest(box, vec4(0, 0, 1, -1)) < 0,
                     ivec2(clamp(ceil(low + to_samples - margin_pixels), vec2(0), vec2(view.size))),
                     ivec2(clamp(floor(high.xy + to_samples + margin_pixels), vec2(-1), vec2(view.size - 1))),
                     high.z * depth_margin);
}

bool misses_every_sample(Footprint area) {
    return area.bounded && any(greaterThan(area.first, area.last));
}

// Reads at most 4x4 texels. One of level n holds the farthest depth of 2^(n + 1) pixels each way.
bool is_hidden(Footprint area, View view, PyramidTexels pyramid, Words levels, uint view_index) {
    if (!area.bounded || misses_every_sample(area)) return false;
    const ivec2 span = area.last - area.first;
    int shift = max(findMSB(max(span.x, span.y)) - 1, 1);
    if (any(greaterThan((area.last >> shift) - (area.first >> shift), ivec2(3)))) ++shift;
    const ivec2 first = area.first >> shift;
    const ivec2 last = area.last >> shift;
    const uint start = levels.at[view_index * pyramid_max_levels + shift - 1];
    const int width = ((view.size.x - 1) >> shift) + 1;
    const ivec4 columns = min(first.x + ivec4(0, 1, 2, 3), last.x);
    for (int y = first.y; y <= last.y; ++y) {
        const uint row = start + y * width;
        const float farthest = min(min(pyramid.at[row + columns.x], pyramid.at[row + columns.y]),
                                   min(pyramid.at[row + columns.z], pyramid.at[row + columns.w]));
        if (farthest <= area.depth) return false;
    }
    return true;
}

#endif
