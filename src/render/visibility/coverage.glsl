// The rasterization rule, the same for triangles of every size: vertices snapped to 1/256 pixel, integer edge
// functions (Pineda 1988) and the top-left rule.
#ifndef ORIEL_RENDER_COVERAGE_GLSL
#define ORIEL_RENDER_COVERAGE_GLSL

#include "render/scene/geometry.glsl"
#include "render/visibility/visibility_data.h"

const int subpixel_bits = 8;
const int subpixels = 1 << subpixel_bits;

const uint clip_plane_count = 5;

// How far inside the near plane (0) or a side of the guard band a point lies.
float clearance(vec4 clip, uint plane) {
    const float along = plane <= 2 ? clip.x : clip.y;
    precise float result = plane == 0 ? clip.w - clip.z : clip.w * guard_band + (plane % 2 == 0 ? along : -along);
    return result;
}

bool needs_clipping(vec4 clip) {
    return !(clip.z <= clip.w && max(abs(clip.x), abs(clip.y)) <= clip.w * guard_band);
}

struct ScreenVertex {
    ivec2 position;
    float depth;
};

ScreenVertex snap(vec4 clip, ViewRow view) {
    precise float inverse_w = 1 / clip.w;
    precise vec3 point = clip.xyz * inverse_w;
    const ivec2 snapped = ivec2(roundEven(clamp(point.xy, -guard_band, guard_band) * subpixels));
    return ScreenVertex(snapped + view.center * subpixels - subpixels / 2, point.z);
}

ScreenTriangle join(ScreenVertex a, ScreenVertex b, ScreenVertex c) {
    return ScreenTriangle(a.position, b.position, c.position, vec3(a.depth, b.depth, c.depth));
}

ScreenTriangle reversed(ScreenTriangle t) {
    return ScreenTriangle(t.a, t.c, t.b, t.depths.xzy);
}

// Twice the area, positive if the corners run clockwise on screen. Exact in 32 bits up to the size of a tile.
int narrow_area(ScreenTriangle t) {
    return (t.b.x - t.a.x) * (t.c.y - t.a.y) - (t.b.y - t.a.y) * (t.c.x - t.a.x);
}

int64_t wide_area(ScreenTriangle t) {
    return int64_t(t.b.x - t.a.x) * (t.c.y - t.a.y) - int64_t(t.b.y - t.a.y) * (t.c.x - t.a.x);
}

bool shows_face(bool clockwise, uint instance_flags) {
    return has_flag(instance_flags, instance_double_sided) || clockwise == has_flag(instance_flags, instance_mirrored);
}

// The pixels whose samples lie within a triangle's bounds.
struct PixelRange {
    ivec2 first;
    ivec2 last;
};

ivec2 lowest(ScreenTriangle t) {
    return min(min(t.a, t.b), t.c);
}
ivec2 highest(ScreenTriangle t) {
    return max(max(t.a, t.b), t.c);
}

PixelRange pixel_range(ScreenTriangle t, ViewRow view) {
    return PixelRange(max((lowest(t) + subpixels - 1) >> subpixel_bits, 0),
                      min(highest(t) >> subpixel_bits, view.size - 1));
}

bool is_empty(PixelRange range) {
    return any(greaterThan(range.first, range.last));
}

// The edge functions of a clockwise triangle about some pixel. They are divided by 256, rounding down, which keeps
// their sign at every sample and lets 32 bits step across a tile.
struct Edges {
    ivec3 at;
    ivec3 right;
    ivec3 down;
};

bool covers(ivec3 values) {
    return (values.x | values.y | values.z) >= 0;
}

Edges edges_at(ScreenTriangle t, ivec2 pixel, bool wide) {
    const ivec3 x = ivec3(t.a.x, t.b.x, t.c.x) - pixel.x * subpixels;
    const ivec3 y = ivec3(t.a.y, t.b.y, t.c.y) - pixel.y * subpixels;
    const ivec3 right = y - y.yzx;
    const ivec3 down = x.yzx - x;
    // A sample exactly on an edge is covered only if that is a left edge, or a level top edge.
    const ivec3 owned = mix(right, down, equal(right, ivec3(0)));
    const ivec3 bias = (owned - 1) >> 31;
    if (!wide) return Edges((bias - right * x - down * y) >> subpixel_bits, right, down);
    const i64vec3 at = (i64vec3(bias) - i64vec3(right) * i64vec3(x) - i64vec3(down) * i64vec3(y)) >> subpixel_bits;
    const int64_t beyond_any_tile = 1 << 30;
    return Edges(ivec3(clamp(at, -beyond_any_tile, beyond_any_tile)), right, down);
}

// The covered samples of a triangle that is smaller than a tile, row by row. Its edge functions, raised by a half, are
// exact as floats, and cross zero at least 2^-15 from any sample, which is more than a division can be off.
struct RowWalk {
    vec3 values;  // at the start of the next row
    vec3 down;
    vec3 inverse_left;
    ivec2 pixel;
    int last_x;  // of this row
};

void next_row(inout RowWalk walk, PixelRange range) {
    const float width = range.last.x - range.first.x;
    precise vec3 crossings = walk.values * walk.inverse_left;
    const bvec3 enters = lessThan(walk.inverse_left, vec3(0));
    const vec3 entries = mix(vec3(0), crossings, enters);
    const vec3 exits = mix(crossings, vec3(width), enters);
    walk.pixel.x = range.first.x + int(ceil(clamp(max(max(entries.x, entries.y), entries.z), 0, tile_size)));
    walk.last_x = range.first.x + int(floor(clamp(min(min(exits.x, exits.y), exits.z), -1, width)));
    walk.values += walk.down;
    ++walk.pixel.y;
}

// It stands before the first row.
RowWalk begin_rows(ScreenTriangle t, PixelRange range) {
    const Edges edges = edges_at(t, range.first, false);
    const vec3 inverse_left = mix(-1 / vec3(edges.right), vec3(-1e9), equal(edges.right, ivec3(0)));
    return RowWalk(edges.at + 0.5, edges.down, inverse_left, ivec2(1, range.first.y - 1), 0);
}

struct DepthPlane {
    ivec2 origin;
    vec3 terms;  // per subpixel right and down, and at the origin
    vec2 limits;
};

DepthPlane depth_plane(ScreenTriangle t, float area) {
    const vec2 b = vec2(t.b - t.a);
    const vec2 c = vec2(t.c - t.a);
    precise vec2 rise = t.depths.yz - t.depths.x;
    precise float inverse_area = 1 / area;
    precise vec2 slope = vec2(rise.x * c.y - rise.y * b.y, rise.y * b.x - rise.x * c.x) * inverse_area;
    const vec3 z = t.depths;
    return DepthPlane(t.a, vec3(slope, z.x), vec2(min(min(z.x, z.y), z.z), max(max(z.x, z.y), z.z)));
}

// Never nearer than the nearest corner, which occlusion culling relies on.
float depth_at(DepthPlane plane, ivec2 pixel) {
    const vec2 offset = vec2(pixel * subpixels - plane.origin);
    precise float depth = fma(plane.terms.x, offset.x, fma(plane.terms.y, offset.y, plane.terms.z));
    return clamp(depth, plane.limits.x, plane.limits.y);
}

uint view_of(Piece piece) {
    return piece.view & 0xffff;
}

SHARED_MUTABLE_POINTER(Pieces, Piece, 16)

#endif
