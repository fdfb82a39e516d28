// A subgroup for each medium triangle, and for each tile of a large one.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/visibility/fragment.glsl"
#include "render/visibility/piece.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 4) const bool all_whole = false;

void take_fragment(Shading shading, ViewRow view, ivec2 pixel, float depth) {
    write_fragment(shading, view, pixel, depth);
}

Shading begin_whole_piece(Piece piece, ViewRow view) {
    const VisibleCluster visible = p.visible.at[slot_of(piece.id)];
    ClusterReader cluster = open_cluster(visible.address);
    const uvec3 corners = read_corners(cluster, triangle_of(piece.id));
    return begin_whole_triangle(view, piece.id, open_cutout(view, fetch_instance(p.scene, view, visible.instance)),
                                cluster, has_flag(piece.view, piece_is_reversed) ? corners.xzy : corners,
                                piece.triangle);
}

// Leaves lie many deep, and most of their pieces need none of the fetches that an alpha test does. This reads four
// blocks of depths at a time, so that the loads overlap.
bool is_wholly_behind(Piece piece, ViewRow view) {
    const ivec2 corner = unpack_pixel(piece.corner);
    const ivec2 last = last_pixel_of(piece, view) - corner;
    const Edges edges = edges_at(piece.triangle, corner, true);
    const DepthPlane plane = depth_plane(piece.triangle, float(wide_area(piece.triangle)));
    for (uint y = 0; y * lane_block_height <= last.y; y += 2) {
        for (uint x = 0; x * lane_block_width <= last.x; x += 2) {
            uint shows = 0;
            [[unroll]] for (uint i = 0; i < 4; ++i) {
                const ivec2 place = min(lane_pixel_in(uvec2(x + i % 2, y + i / 2)), last);
                shows |= uint(!is_behind(view, corner + place, depth_at(plane, corner + place))) &
                         uint(covers(edges.at + edges.right * place.x + edges.down * place.y));
            }
            if (subgroupAny(shows != 0)) return false;
        }
    }
    return true;
}

void main() {
    if (subgroup_index() >= queue_length(p.work)) return;
    const Piece piece = Pieces(p.work.items).at[subgroup_index()];
    const ViewRow view = p.views.at[view_of(piece)];
    if (tests_depth_first && is_wholly_behind(piece, view)) return;
    settles_ties = !any_scatter || may_tie(p.visible.at[slot_of(piece.id)].instance);
    Shading shading = all_whole || has_flag(piece.view, piece_is_whole) ? begin_whole_piece(piece, view)
                                                                        : begin_triangle(view, piece.id);
    scan_piece(piece, view, shading, gl_SubgroupInvocationID, lane_count);
}
