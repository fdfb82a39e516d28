// A subgroup for each medium triangle, and for each tile of a large one.
#version 460

#include "render/visibility/fragment.glsl"
#include "render/visibility/piece.glsl"
#include "render/visibility/queue.glsl"

void take_fragment(Shading shading, View view, ivec2 pixel, float depth) {
    write_fragment(shading, view, pixel, depth);
}

void main() {
    if (subgroup_index() >= queue_length(p.work)) return;
    const Piece piece = Pieces(p.work.items).at[subgroup_index()];
    const View view = p.views.at[view_of(piece)];
    const ScreenTriangle snapped = has_flag(piece.view, piece_is_reversed) ? reversed(piece.triangle) : piece.triangle;
    Shading shading = begin_triangle(view, piece.id, has_flag(piece.view, piece_is_whole), snapped);
    scan_piece(piece, view, shading, gl_SubgroupInvocationID, lane_count);
}
