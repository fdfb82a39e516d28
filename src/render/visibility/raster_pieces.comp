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
    const View view = p.views.at[piece.view];
    scan_piece(piece, view, begin_triangle(view, piece.id), gl_SubgroupInvocationID, lane_count);
}
