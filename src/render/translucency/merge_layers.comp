// Copies the pixels that have layers from the blended picture into the whole one.
#version 460

#include "gpu/heap.glsl"
#include "render/translucency/translucency_data.h"
#include "render/visibility/blocks.glsl"

layout(push_constant, scalar) uniform Push {
    MergeLayersParameters p;
};

void main() {
    PixelBlock block;
    if (!find_listed_block(p.blocks, block)) return;
    const ViewRow view = p.views.at[block.view];
    const ivec2 pixel = lane_pixel_in(block);
    if (!contains(view, pixel) || p.counts.at[pixel_index(view, pixel)].count == 0) return;
    const ivec2 texel = view.atlas_offset + pixel;
    imageStore(images[p.target], texel, texelFetch(textures[p.source], texel, 0));
}
