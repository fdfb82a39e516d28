// Asks for the probes around the opaque surface and the translucent layers that each pixel shows.
#version 460
#include "render/cached/request.glsl"
#include "render/material/graph_inputs.glsl"
#include "render/visibility/blocks.glsl"
#include "render/visibility/layers.glsl"
#include "render/visibility/triangle.glsl"

void request_fragment(uint view_index, ViewRow view, ivec2 pixel, uvec2 words) {
    const mat2x3 edges =
        world_edges(fetch_triangle(p.rays.scene, view, p.visible.at[slot_of(words.x)], triangle_of(words.x)));
    const vec3 ray = ray_direction(view, pixel);
    const vec3 face = unit_or(cross(edges[0], edges[1]), ray);
    const vec3 position = world_position(view, pixel, uintBitsToFloat(words.y));
    request_probes(view_index, view,
                   seen_point(p.cache, view_index, view, position, dot(face, ray) > 0 ? -face : face));
}

void main() {
    const PixelBlock block = own_block();
    const ViewRow view = p.rays.views.at[block.view];
    const ivec2 pixel = lane_pixel_in(block);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const uint layers = uint64_t(p.layers.counts) != 0 ? min(p.layers.counts.at[index].count, exact_layers) : 0;
    for (uint layer = 0; layer <= layers; ++layer) {
        const uvec2 words =
            layer < layers ? unpackUint2x32(layer_plane(p.layers, layer).at[index]) : p.visibility.at[index];
        if (words.y != 0) request_fragment(block.view, view, pixel, words);
    }
}
