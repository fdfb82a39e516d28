// A subgroup for each large triangle: clips it, and queues the tiles that it touches.
#version 460

#include "render/visibility/coverage.glsl"
#include "render/visibility/fragment.glsl"
#include "render/visibility/pages.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 4) const bool for_hardware = false;  // queue whole triangles for it instead
layout(constant_id = 5) const bool in_strips = false;     // see strip_rows

// Each of the first lanes holds a corner. There are at most eight, since each plane adds one, so each lane of a
// subgroup of four holds a second.
struct Polygon {
    vec4 corner;
    vec4 second_corner;
    uint count;
};
const bool has_second_corners = lane_count < 8;

vec4 corner_at(Polygon polygon, uint index) {
    if (!has_second_corners) return subgroupShuffle(polygon.corner, index);
    const vec4 first = subgroupShuffle(polygon.corner, index % lane_count);
    const vec4 second = subgroupShuffle(polygon.second_corner, index % lane_count);
    return index < lane_count ? first : second;
}

vec4 crossing_from(vec4 start, float start_clearance, vec4 end, float end_clearance) {
    precise float fraction = start_clearance / (start_clearance - end_clearance);
    precise vec4 point = start + (end - start) * fraction;
    return point;
}

// Always from the end that is nearer to the plane, which rounds least. Both triangles of an edge get the same point.
vec4 crossing(vec4 inside, float inside_clearance, vec4 outside, float outside_clearance) {
    return inside_clearance <= -outside_clearance ? crossing_from(inside, inside_clearance, outside, outside_clearance)
                                                  : crossing_from(outside, outside_clearance, inside, inside_clearance);
}

// One corner of a clipped polygon, which keeps `kept` corners from `start` on.
vec4 clipped_corner(Polygon polygon, uint plane, uint start, uint kept, uint index) {
    const uint from = index < kept ? index : index == kept ? kept - 1 : 0;
    const uint toward = index == kept ? kept : polygon.count - 1;
    const vec4 near_end = corner_at(polygon, (start + from) % polygon.count);
    const vec4 far_end = corner_at(polygon, (start + toward) % polygon.count);
    const vec4 point = crossing(near_end, clearance(near_end, plane), far_end, clearance(far_end, plane));
    return index < kept ? near_end : point;
}

// Sutherland and Hodgman 1974. The corners inside form one run, which is moved to the front and closed by the points
// where the outline leaves and re-enters.
Polygon clip_to_plane(Polygon polygon, uint plane) {
    const uint lane = gl_SubgroupInvocationID;
    const uint all_corners = (1u << polygon.count) - 1;
    uint inside = subgroupBallot(clearance(polygon.corner, plane) >= 0).x;
    if (has_second_corners) inside |= subgroupBallot(clearance(polygon.second_corner, plane) >= 0).x << lane_count;
    inside &= all_corners;
    if (inside == all_corners) return polygon;
    if (inside == 0) return Polygon(polygon.corner, polygon.second_corner, 0);

    const uint twice = inside | inside << polygon.count;
    const uint start = uint(findLSB(twice & ~(twice << 1 | 1))) % polygon.count;
    const uint kept = uint(findLSB(~(twice >> start)));
    return Polygon(clipped_corner(polygon, plane, start, kept, lane),
                   has_second_corners ? clipped_corner(polygon, plane, start, kept, lane + lane_count) : vec4(0),
                   kept + 2);
}

// This lane's corners of a polygon, on the grid of subpixels.
struct SnappedCorners {
    ScreenVertex first;
    ScreenVertex second;
};

ScreenVertex vertex_of_lane(ScreenVertex mine, uint lane) {
    return ScreenVertex(subgroupShuffle(mine.position, lane), subgroupShuffle(mine.depth, lane));
}

// `index` is the same in every lane.
ScreenVertex corner_of(SnappedCorners mine, uint index) {
    if (has_second_corners && index >= lane_count) return vertex_of_lane(mine.second, index - lane_count);
    return vertex_of_lane(mine.first, index);
}

ScreenTriangle fan_triangle(SnappedCorners mine, uint last) {
    return join(corner_of(mine, 0), corner_of(mine, last - 1), corner_of(mine, last));
}

// Depth is interpolated from the first corner. From one on the near plane, rounding would swamp the depth of a far
// pixel.
ScreenTriangle with_farthest_first(ScreenTriangle t) {
    if (t.depths.x <= min(t.depths.y, t.depths.z)) return t;
    return t.depths.y <= t.depths.z ? ScreenTriangle(t.b, t.c, t.a, t.depths.yzx)
                                    : ScreenTriangle(t.c, t.a, t.b, t.depths.zxy);
}

ivec2 place_among(int tile, ivec2 tiles) {
    return ivec2(tile % tiles.x, tile / tiles.x);
}

void queue_tiles(ScreenTriangle triangle, ViewRow view, uint view_index, uint id) {
    const PixelRange range = pixel_range(triangle, view);
    if (is_empty(range)) return;
    const ivec2 size = ivec2(tile_size, in_strips ? strip_rows : tile_size);
    const ivec2 tiles = (range.last - range.first) / size + 1;
    if (for_hardware && any(greaterThanEqual(range.last - range.first, ivec2(tile_size)))) {
        uint index;
        if (reserve_one(p.drawn, gl_SubgroupInvocationID == 0, index)) {
            Pieces(p.drawn.items).at[index] = Piece(triangle, id, view_index, 0);
        }
        return;
    }
    // A lane tests up to 32 tiles before room is made for them, since the atomic takes longer than they do.
    const int lanes = int(lane_count);
    const int count = tiles.x * tiles.y;
    const uint flags = in_strips ? piece_is_strip : 0;
    for (int round = 0; round < count; round += 32 * lanes) {
        const int first = round + int(gl_SubgroupInvocationID);
        uint touched = 0;
        for (int bit = 0; bit < 32 && first + bit * lanes < count; ++bit) {
            const ivec2 corner = range.first + place_among(first + bit * lanes, tiles) * size;
            const ivec2 span = min(range.last - corner, size - 1);
            const Edges edges = edges_at(triangle, corner, true);
            const bool is_touched = covers(edges.at + max(edges.right, 0) * span.x + max(edges.down, 0) * span.y);
            touched |= uint(is_touched && !is_kept(p.stale, view, view_index, corner, corner + span)) << bit;
        }
        uint index = reserve(p.pieces, bitCount(touched), 0);
        for (; touched != 0 && index < p.pieces.capacity; touched &= touched - 1) {
            const ivec2 corner = range.first + place_among(first + findLSB(touched) * lanes, tiles) * size;
            Pieces(p.pieces.items).at[index++] = Piece(triangle, id, view_index | flags, pack_pixel(corner));
        }
    }
}

void main() {
    if (subgroup_index() >= queue_length(p.work)) return;
    const uint id = Words(p.work.items).at[subgroup_index()];
    const VisibleCluster visible = p.visible.at[slot_of(id)];
    const ViewRow view = p.views.at[view_of(visible)];
    ClusterReader cluster = open_cluster(visible.address);
    const InstanceInView placement = fetch_instance(p.scene, view, visible.instance);
    const uvec3 corners = read_corners(cluster, triangle_of(id));
    const uint lane = gl_SubgroupInvocationID;
    const uint vertex = lane == 0 ? corners.x : lane == 1 ? corners.y : corners.z;

    Polygon polygon = Polygon(fetch_vertex(cluster, placement, view, vertex).clip, vec4(0), 3);
    for (uint plane = 0; plane < clip_plane_count && polygon.count > 0; ++plane) {
        polygon = clip_to_plane(polygon, plane);
    }
    const SnappedCorners mine = SnappedCorners(snap(polygon.corner, view), snap(polygon.second_corner, view));

    // Snapping may turn a sliver of the fan over, so the whole polygon decides which way it faces.
    int64_t area = 0;
    for (uint last = 2; last < polygon.count; ++last) area += wide_area(fan_triangle(mine, last));
    if (area == 0 || !shows_face(area > 0, placement.flags)) return;
    for (uint last = 2; last < polygon.count; ++last) {
        ScreenTriangle triangle = fan_triangle(mine, last);
        if (area < 0) triangle = reversed(triangle);
        if (wide_area(triangle) > 0) queue_tiles(with_farthest_first(triangle), view, view_of(visible), id);
    }
}
