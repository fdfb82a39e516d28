// Tests of a box against a view and its depth pyramid. All err toward "visible".
#ifndef ORIEL_RENDER_BOUNDS_GLSL
#define ORIEL_RENDER_BOUNDS_GLSL

#include "render/core/view.glsl"
#include "render/visibility/visibility_data.h"

// Room for the rounding by which a vertex may leave its projected box.
const float snap_margin_pixels = 1.0 / 64;
const float depth_margin = 1.00002;

// An occlusion test reads up to 2^window_bits texels each way.
const int window_bits = 3;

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

bool in_frustum(ClipBox box, ViewRow view, float margin_pixels) {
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

Footprint footprint(ClipBox box, ViewRow view, float margin_pixels) {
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

// A texel of level n holds the farthest depth of 2^n pixels each way. The finest level that the window can span is
// read, down to single pixels: near a horizon, only those tell the far rows from the sky above them.
bool is_hidden(Footprint area, ViewRow view, PyramidTexels pyramid, Words levels, uint view_index) {
    if (!area.bounded || misses_every_sample(area)) return false;
    const ivec2 span = area.last - area.first;
    int level = max(findMSB(max(span.x, span.y)) + 1 - window_bits, 0);
    if (any(greaterThanEqual((area.last >> level) - (area.first >> level), ivec2(1 << window_bits)))) ++level;
    const ivec2 first = area.first >> level;
    const ivec2 last = area.last >> level;
    const uint start = levels.at[view_index * pyramid_max_levels + level];
    const int width = pyramid_row_texels(view.size.x, level);
    // Four texels of two rows at a time, so that the loads overlap.
    for (int y = first.y; y <= last.y; y += 2) {
        const uvec2 rows = start + min(y + ivec2(0, 1), last.y) * width;
        float farthest = 1;
        for (int x = first.x; x <= last.x; x += 4) {
            [[unroll]] for (int i = 0; i < 8; ++i) {
                farthest = min(farthest, pyramid.at[rows[i / 4] + min(x + i % 4, last.x)]);
            }
        }
        if (farthest <= area.depth) return false;
    }
    return true;
}

#endif
