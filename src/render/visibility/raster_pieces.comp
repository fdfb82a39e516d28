// A subgroup for each medium triangle, and for each tile of a large one.
#version 460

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

void main() {
    if (subgroup_index() >= queue_length(p.work)) return;
    const Piece piece = Pieces(p.work.items).at[subgroup_index()];
    const ViewRow view = p.views.at[view_of(piece)];
    Shading shading = all_whole || has_flag(piece.view, piece_is_whole) ? begin_whole_piece(piece, view)
                                                                        : begin_triangle(view, piece.id);
    scan_piece(piece, view, shading, gl_SubgroupInvocationID, lane_count);
}
