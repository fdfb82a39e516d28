// For each pixel, how much of each of its view's first suns reaches it.
#version 460

#include "gpu/heap.glsl"
#include "render/shadow/shadow.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ShadowMaskParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth <= 0) return;

    const Receiver receiver =
        receiver_at(unpack_geometric_normal(p.geometric_normals.at[pixel_index(view, pixel)]), view, pixel, depth);
    const uvec2 run = p.shadows.runs.at[gl_WorkGroupID.z];
    vec4 mask = vec4(1);
    for (uint channel = 0; channel < min(run.y, mask_channels); ++channel) {
        const LightShadow shadow = p.shadows.shadows.at[run.x + channel];
        if (shadow.faces != 0) break;
        mask = mix(mask, vec4(sun_visibility(p.shadows, shadow, view, receiver)),
                   equal(uvec4(0, 1, 2, 3), uvec4(channel)));
    }
    imageStore(images[p.target], view.atlas_offset + pixel, mask);
}
