// A subgroup for each medium triangle, and for each tile of a large one.
#version 460

#include "render/visibility/coverage.glsl"
#include "render/visibility/fragment.glsl"
#include "render/visibility/queue.glsl"

void main() {
    if (subgroup_index() >= queue_length(p.work)) return;
    const Piece piece = Pieces(p.work.items).at[subgroup_index()];
    const View view = p.views.at[piece.view];
    const ivec2 corner = unpack_pixel(piece.corner);
    const ivec2 last = min(pixel_range(piece.triangle, view).last, corner + tile_size - 1);

    // The lanes form a block eight pixels wide, or narrower for a narrow piece, which steps over the piece.
    const int width_bits = min(findMSB(last.x - corner.x) + 1, 3);
    const ivec2 block = ivec2(1 << width_bits, lane_count >> width_bits);
    const ivec2 lane = ivec2(gl_SubgroupInvocationID & (block.x - 1), gl_SubgroupInvocationID >> width_bits);

    const Edges edges = edges_at(piece.triangle, corner, true);
    const DepthPlane plane = depth_plane(piece.triangle, float(wide_area(piece.triangle)));
    const Shading shading = begin_triangle(view, piece.id);
    ivec3 row = edges.at + edges.right * lane.x + edges.down * lane.y;
    for (int y = corner.y + lane.y; y <= last.y; y += block.y) {
        ivec3 values = row;
        for (int x = corner.x + lane.x; x <= last.x; x += block.x) {
            if (covers(values)) write_fragment(shading, view, ivec2(x, y), depth_at(plane, ivec2(x, y)));
            values += edges.right * block.x;
        }
        row += edges.down * block.y;
    }
}
