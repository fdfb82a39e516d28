// A subgroup for each cluster: snaps its vertices, draws its small triangles a thread each, and queues the rest.
#version 460

#include "render/visibility/coverage.glsl"
#include "render/visibility/fragment.glsl"
#include "render/visibility/queue.glsl"

shared ScreenVertex snapped[subgroups_per_group][cluster_max_vertices];

// The x of a vertex that cannot be snapped. It puts any triangle of that vertex among the large ones.
const int unclipped = -(1 << 30);

void draw_small(ScreenTriangle triangle, PixelRange range, View view, uint id) {
    const Edges edges = edges_at(triangle, range.first, false);
    const DepthPlane plane = depth_plane(triangle, float(narrow_area(triangle)));
    const Shading shading = begin_triangle(view, id);
    ivec2 pixel = range.first;
    ivec3 row = edges.at;
    ivec3 values = row;
    // One loop, not two, so that lanes with wide and with tall triangles keep in step.
    do {
        if (covers(values)) write_fragment(shading, view, pixel, depth_at(plane, pixel));
        const bool next_row = pixel.x == range.last.x;
        row += next_row ? edges.down : ivec3(0);
        values = next_row ? row : values + edges.right;
        pixel = next_row ? ivec2(range.first.x, pixel.y + 1) : ivec2(pixel.x + 1, pixel.y);
    } while (pixel.y <= range.last.y);
}

void draw_triangle(ScreenTriangle triangle, View view, uint view_index, uint instance_flags, uint id) {
    const PixelRange range = pixel_range(triangle, view);
    const ivec2 extent = highest(triangle) - lowest(triangle);
    const bool clipped = lowest(triangle).x == unclipped;
    if (is_empty(range) && !clipped) return;

    uint index;
    if (clipped || max(extent.x, extent.y) >= tile_size * subpixels) {
        if (reserve_one(p.large, true, index)) MutableWords(p.large.items).at[index] = id;
        return;
    }
    const int area = narrow_area(triangle);
    if (area == 0 || !shows_face(area > 0, instance_flags)) return;
    if (area < 0) triangle = reversed(triangle);

    const ivec2 size = range.last - range.first + 1;
    if (size.x * size.y <= p.small_pixels) {
        draw_small(triangle, range, view, id);
    } else if (reserve_one(p.pieces, true, index)) {
        Pieces(p.pieces.items).at[index] = Piece(triangle, id, view_index, pack_pixel(range.first));
    }
}

void main() {
    if (subgroup_index() >= queue_length(p.work)) return;
    const uint slot = p.first_slot + subgroup_index();
    const VisibleCluster visible = p.visible.at[slot];
    const View view = p.views.at[view_of(visible)];
    ClusterReader cluster = open_cluster(visible.address);
    const Placement placement = fetch_instance(p.scene, view, visible.instance);

    for (uint vertex = gl_SubgroupInvocationID; vertex < vertex_count(cluster.header); vertex += lane_count) {
        const vec4 clip = fetch_vertex(cluster, placement, view, vertex).clip;
        ScreenVertex screen = snap(clip, view);
        if (needs_clipping(clip)) screen.position.x = unclipped;
        snapped[gl_SubgroupID][vertex] = screen;
    }
    subgroupMemoryBarrierShared();
    subgroupBarrier();

    for (uint number = gl_SubgroupInvocationID; number < triangle_count(cluster.header); number += lane_count) {
        const uvec3 corners = read_corners(cluster, number);
        const ScreenTriangle triangle = join(snapped[gl_SubgroupID][corners.x], snapped[gl_SubgroupID][corners.y],
                                             snapped[gl_SubgroupID][corners.z]);
        draw_triangle(triangle, view, view_of(visible), placement.flags, slot << id_triangle_bits | number);
    }
}
