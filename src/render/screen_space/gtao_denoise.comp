// Shares the directions that were searched among the pixels of one surface.
#version 460

#include "render/screen_space/denoise.glsl"

vec3 own_normal;

// The two sides of a crease are blocked from different directions.
float likeness(ViewRow view, ivec2 neighbour) {
    return clamp(2 * dot(own_normal, geometric_normal_at(p.screen, view, neighbour)) - 0.2, 0, 1);
}

void main() {
    const ViewRow view = p.screen.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = own_pixel();
    if (!contains(view, pixel)) return;
    const float depth = depth_at(p.screen, view, pixel);
    if (depth <= 0) return;
    own_normal = geometric_normal_at(p.screen, view, pixel);
    imageStore(images[p.target], view.atlas_offset + ivec2(gl_GlobalInvocationID.xy), filtered(view, depth));
}
