// Parts each pixel's translucent fragments into those before the water's boundary and those beyond it.
#version 460

#include "render/visibility/layers.glsl"
#include "render/water/span.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    SplitLayersParameters p;
};

// From inside the water, that is where the ray leaves it.
float way_to_boundary(ViewRow view, WaterSpan span) {
    return span.enter > way_to_eye(view) || enters_surface(span) ? span.enter : span.leave;
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const LayerCount counted = p.front.counts.at[index];
    p.behind.counts.at[index] = LayerCount(0, 0);
    if (counted.count == 0 || p.spans.at[index].flags == 0) return;

    const MediaRay ray = media_ray(view, pixel);
    const float boundary = way_to_boundary(view, p.spans.at[index]);
    uint before = 0;
    uint beyond = 0;
    uint64_t farthest = ~0ul;
    for (uint layer = 0; layer < min(counted.count, exact_layers); ++layer) {
        const uint64_t word = layer_plane(p.front, layer).at[index];
        farthest = min(farthest, word);
        if (way_to(view, ray, uintBitsToFloat(uint(word >> 32))) > boundary) {
            layer_plane(p.behind, beyond++).at[index] = word;
        } else {
            layer_plane(p.front, before++).at[index] = word;
        }
    }
    if (beyond == 0) return;
    p.front.counts.at[index] = LayerCount(before, 0);
    // The deep layers begin at the farthest of the planes, so copies of that one fill them up and add nothing.
    const bool has_deep_layers = counted.count > exact_layers;
    for (uint layer = beyond; has_deep_layers && layer < exact_layers; ++layer) {
        layer_plane(p.behind, layer).at[index] = farthest;
    }
    p.behind.counts.at[index] = has_deep_layers ? counted : LayerCount(beyond, 0);
}
