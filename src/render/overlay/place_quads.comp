// Projects each quad into its view, and notes it in the columns and rows of tiles that it may touch.
#version 460

#include "render/core/view.glsl"
#include "render/overlay/overlay_data.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push {
    PlaceQuadsParameters p;
};

vec4 premultiplied(uvec2 halves) {
    const vec4 color = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
    return vec4(color.rgb, 1) * color.a;
}

// Its two sides and its origin, and all of `placed` that does not depend on the view.
mat3 unpack(Quad quad, out PlacedQuad placed) {
    const uint kind = quad.flags & quad_kind_mask;
    const uint rest = quad.flags >> quad_rest_shift;
    const QuadPlane plane = p.planes.at[kind == quad_line ? 0 : rest];
    placed.flags = quad.flags;
    placed.image = quad.words.x;
    placed.terms = vec4(quad.size, unpackHalf2x16(quad.words.y));
    placed.color = premultiplied(quad.color);
    placed.owner = plane.owner;
    if (kind == quad_widget) placed.terms = vec4(unpack_pixel(quad.words.x), unpack_pixel(quad.words.y));
    if (kind == quad_line) {
        const vec2 z = uintBitsToFloat(quad.words);
        return mat3(vec3(quad.size, z.y), vec3(0), vec3(quad.corner, z.x));
    }
    return mat3(plane.right * quad.size.x, plane.down * quad.size.y,
                plane.origin + plane.right * quad.corner.x + plane.down * quad.corner.y);
}

// In pixels from the view's top left corner, times the third number.
vec3 homogeneous(ViewRow view, vec4 clip) {
    return vec3(clip.xy + view.center * clip.w, clip.w);
}

// Cuts a line to the view, with a margin. Its ends hold homogeneous pixels, and the way ahead.
bool cut_line(ViewRow view, float margin, inout vec4 start, inout vec4 end) {
    const vec4 planes[5] = vec4[](vec4(1, 0, margin, 0), vec4(0, 1, margin, 0), vec4(-1, 0, view.size.x + margin, 0),
                                  vec4(0, -1, view.size.y + margin, 0), vec4(0, 0, 1, 0));
    const float nearest = 1e-6 * max(start.z, end.z);
    for (int index = 0; index < 5; ++index) {
        const vec2 inside = vec2(dot(planes[index], start), dot(planes[index], end)) - (index == 4 ? nearest : 0);
        if (max(inside.x, inside.y) <= 0) return false;
        const vec4 crossing = mix(start, end, inside.x / (inside.x - inside.y));
        if (inside.x < 0) start = crossing;
        if (inside.y < 0) end = crossing;
    }
    return min(start.z, end.z) > 0;
}

// Takes `sides` to homogeneous pixels. `depths` is a plane over u and v, times q.
bool project_sides(ViewRow view, Quad quad, inout mat3 sides, out vec3 depths) {
    depths = vec3(0, 0, 1);
    if ((quad.flags & quad_is_on_screen) != 0) {
        sides[2].z = 1;
        return true;
    }
    const vec3 aheads = view.forward * sides;
    sides = mat3(homogeneous(view, project_direction(view.clip_from_world, sides[0])),
                 homogeneous(view, project_direction(view.clip_from_world, sides[1])),
                 homogeneous(view, project(view.clip_from_world, sides[2])));
    if (view.orthographic != 0) depths = aheads;
    if ((quad.flags & quad_kind_mask) != quad_line) return true;

    const float width = unpackHalf2x16(quad.flags >> quad_rest_shift).x;
    vec4 start = vec4(sides[2], aheads.z);
    vec4 end = start + vec4(sides[0], aheads.x);
    if (!cut_line(view, width + 1, start, end)) return false;
    const vec2 way = end.xy / end.z - start.xy / start.z;
    if (!(dot(way, way) > 1e-8)) return false;
    const vec2 across = normalize(vec2(-way.y, way.x)) * width;
    sides = mat3(vec3(way, 0), vec3(across, 0), vec3(start.xy / start.z - across / 2, 1));
    const vec2 ends = view.orthographic != 0 ? vec2(start.w, end.w) : 1 / vec2(start.z, end.z);
    depths = vec3(ends.y - ends.x, 0, ends.x);
    return true;
}

// The least and the greatest pixel; all of the view if the quad passes the eye.
vec4 bounds_of(ViewRow view, mat3 sides) {
    vec4 bounds = vec4(vec2(3e38), vec2(-3e38));
    uint behind = 0;
    for (int index = 0; index < 4; ++index) {
        const vec3 corner = sides * vec3(index & 1, index >> 1, 1);
        behind += corner.z > 0 ? 0 : 1;
        if (corner.z > 0) bounds = vec4(min(bounds.xy, corner.xy / corner.z), max(bounds.zw, corner.xy / corner.z));
    }
    if (behind % 4 != 0) bounds = vec4(0, 0, view.size);
    return vec4(max(bounds.xy - 1, 0), min(bounds.zw + 1, view.size - 1));
}

void main() {
    const QuadRun run = p.tables.runs.at[gl_WorkGroupID.z];
    const uint index = gl_GlobalInvocationID.x;
    if (index >= run.count) return;
    const Quad quad = p.quads.at[run.first + index];
    const bool is_triangle = (quad.flags & quad_kind_mask) == quad_triangle;
    const ViewRow view = is_triangle ? p.sampled_views.at[gl_WorkGroupID.z] : p.tables.views.at[gl_WorkGroupID.z];
    PlacedQuad placed;
    mat3 sides = unpack(quad, placed);
    vec3 depths;
    if (!project_sides(view, quad, sides, depths)) return;
    const vec4 bounds = bounds_of(view, sides);
    if (!all(lessThanEqual(bounds.xy, bounds.zw))) return;

    // Counting from its own corner, in its own distance, keeps the precision and the range of floats.
    const vec2 corner = floor(bounds.xy);
    const float unit = max(max(abs(sides[0].z), abs(sides[1].z)), abs(sides[2].z));
    for (int side = 0; side < 3; ++side)
        sides[side] = vec3(sides[side].xy - corner * sides[side].z, sides[side].z) / unit;
    if (!(abs(determinant(sides)) > 1e-6)) return;
    const mat3 rows = transpose(inverse(sides));
    placed.u = rows[0];
    placed.v = rows[1];
    placed.q = rows[2];
    placed.depth = rows * depths / unit;
    placed.corner = corner;
    p.tables.placed.at[run.first + index] = placed;

    const uvec4 tiles = uvec4(bounds) / quad_tile_size + uvec2(0, run.columns).xyxy;
    const uint word = run.first_word + index / 32;
    for (uint x = tiles.x; x <= tiles.z; ++x) atomicOr(p.tables.masks.at[word + x * run.words], 1u << index % 32);
    for (uint y = tiles.y; y <= tiles.w; ++y) atomicOr(p.tables.masks.at[word + y * run.words], 1u << index % 32);
}
