// Hybrid mode: the hardware fills the large triangles that the compute path clipped and snapped. The viewport is a
// power of two wide, so their corners arrive on the same points and no crack opens between the two.
#version 460

#include "render/visibility/coverage.glsl"
#include "render/visibility/fragment.glsl"

SHARED_POINTER(ReadPieces, Piece, 16)

layout(location = 0) flat out uvec2 id_and_view;
layout(location = 1) flat out DepthPlane plane;

void main() {
    const Piece piece = ReadPieces(p.work.items).at[gl_InstanceIndex];
    const ScreenTriangle triangle = piece.triangle;
    const ivec2 corner = gl_VertexIndex == 0 ? triangle.a : gl_VertexIndex == 1 ? triangle.b : triangle.c;
    const ivec2 from_center = corner + subpixels / 2 - p.views.at[piece.view].center * subpixels;
    id_and_view = uvec2(piece.id, piece.view);
    plane = depth_plane(triangle, float(wide_area(triangle)));
    gl_Position = vec4(vec2(from_center) * (1 / (guard_band * subpixels)), 0.5, 1);
}
