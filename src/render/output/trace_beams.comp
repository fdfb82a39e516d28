// Finds what each beam of a lidar meets between the view's near and far planes.
#version 460
#include "render/output/beam.glsl"
#include "render/visibility/blocks.glsl"

layout(push_constant, scalar) uniform Push {
    TraceBeamsParameters p;
};
const bool stops_at_blocker = false;

#include "render/ray/traverse.glsl"

void main() {
    const PixelBlock block = own_block();
    const ViewRow view = p.rays.views.at[block.view];
    const ivec2 pixel = lane_pixel_in(block);
    if (!contains(view, pixel)) return;
    const Beam beam = beam_of(p.beams, view, pixel);
    const float far = view.depth_terms.y > 0 ? view_distance(view, 0) : unlimited_distance;
    p.hits.at[pixel_index(view, pixel)] =
        trace(ray_in_view(block.view, beam.origin, beam.direction, vec2(view.near, far), meets_all));
}
