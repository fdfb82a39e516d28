// Finds how far each pixel's light is spread, and the longest spread of each tile.
#version 460

#include "render/post/camera_blur.glsl"

// That of a thin lens.
float confusion_radius(ViewRow view, float nearness) {
    if (view.orthographic != 0) return 0;
    return p.amount / 2 * (1 / p.focus - nearness) * view.pixels_per_metre;
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint packed = 0;
    if (contains(view, pixel)) {
        const uint index = pixel_index(view, pixel);
        const BlurredSurface surface = p.surfaces.at[index];
        const vec2 spread = is_lens ? vec2(clamp(confusion_radius(view, surface.nearness), -1e9, 1e9), 0)
                                    : unpackHalf2x16(surface.motion) * p.amount / 2;
        const float reach = blur_tile_side * blur_reach_tiles;
        packed = packHalf2x16(spread * (reach / max(length(spread), reach)));
        p.spreads.at[index] = uvec2(packed, floatBitsToUint(surface.nearness));
    }
    const uint longest = longest_in_workgroup(packed);
    if (gl_LocalInvocationIndex == 0) p.tiles.at[tile_index(gl_WorkGroupID.xy)] = longest;
}
