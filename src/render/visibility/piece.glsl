// Walking over the samples that a piece covers.
#ifndef ORIEL_RENDER_PIECE_GLSL
#define ORIEL_RENDER_PIECE_GLSL

#include "render/visibility/coverage.glsl"

// The shader defines what a piece's fragments share, as Shading, and what becomes of each.
void take_fragment(Shading shading, ViewRow view, ivec2 pixel, float depth);

// The first and last of a row's `width` + 1 samples that may be covered, so that a sliver does not scan its bounds.
ivec2 row_span(ivec3 values, vec3 inverse_right, int width) {
    const vec3 crossings = -vec3(values) * inverse_right;
    const vec3 entries = mix(vec3(0), crossings, greaterThan(inverse_right, vec3(0)));
    const vec3 exits = mix(vec3(width), crossings + 1, lessThan(inverse_right, vec3(0)));
    return ivec2(
        clamp(vec2(max(max(entries.x, entries.y), entries.z), min(min(exits.x, exits.y), exits.z)), -1, width));
}

ivec2 last_pixel_of(Piece piece, ViewRow view) {
    const ivec2 size = ivec2(tile_size, has_flag(piece.view, piece_is_strip) ? strip_rows : tile_size);
    return min(pixel_range(piece.triangle, view).last, unpack_pixel(piece.corner) + size - 1);
}

// For one of `lanes` threads, a power of two, that share the piece.
void scan_piece(Piece piece, ViewRow view, Shading shading, uint thread, uint lanes) {
    const ivec2 corner = unpack_pixel(piece.corner);
    const ivec2 last = last_pixel_of(piece, view);

    // The lanes form a block eight pixels wide, or narrower for a narrow piece, which steps over the piece.
    const int width_bits = min(findMSB(last.x - corner.x) + 1, min(findMSB(lanes), 3));
    const ivec2 block = ivec2(1 << width_bits, lanes >> width_bits);
    const ivec2 lane = ivec2(thread & (block.x - 1), thread >> width_bits);

    const Edges edges = edges_at(piece.triangle, corner, true);
    const DepthPlane plane = depth_plane(piece.triangle, float(wide_area(piece.triangle)));
    const vec3 inverse_right = mix(1 / vec3(edges.right), vec3(0), equal(edges.right, ivec3(0)));
    ivec3 row = edges.at + edges.down * lane.y;
    for (int y = corner.y + lane.y; y <= last.y; y += block.y) {
        const ivec2 span = row_span(row, inverse_right, last.x - corner.x);
        for (int x = max(span.x, 0) + lane.x; x <= span.y; x += block.x) {
            const ivec2 pixel = ivec2(corner.x + x, y);
            if (covers(row + edges.right * x)) take_fragment(shading, view, pixel, depth_at(plane, pixel));
        }
        row += edges.down * block.y;
    }
}

#endif
