// One stroke on a paintable texture.
#version 460

#include "gpu/heap.glsl"
#include "render/scene/terrain/terrain_record_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    PaintParameters p;
};

void main() {
    const ivec2 texel = p.first + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThan(texel, p.last))) return;
    const uint before = packUnorm4x8(texelFetch(textures[p.source], texel, 0));
    imageStore(images[p.target], texel, unpackUnorm4x8(paint_texel(p.stroke, texel.x, texel.y, before)));
}
