// One level of bloom's chain up: its own share of the blurred light, and that of all coarser levels.
#version 460

#include "render/post/bloom.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    BloomParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (p.level >= last_bloom_level(p.shape, view) || any(greaterThanEqual(texel, view.size >> p.level))) return;
    const ivec2 place = (view.atlas_offset >> p.level) + texel;
    const vec3 own = texelFetch(textures[p.blurred], place, p.level - 1).rgb * level_share(p.shape, view, p.level);
    imageStore(images[p.sum], place, vec4(own + enlarged(p.source, view, p.level + 1, texel), 0));
}
