// Puts aerial perspective, clouds and fog in front of the opaque picture and its background.
#version 460

#include "render/media/media_pass_data.h"
#include "render/sky/media_tables.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ApplyMediaParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const vec4 color = texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
    if (color.a == 0) return;
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    const Haze haze = haze_to(p.media, view, gl_WorkGroupID.z, pixel, depth > 0 ? view_distance(view, depth) : endless);
    const vec3 seen = color.rgb * haze.through + haze.light * view.exposure;
    imageStore(images[p.target], view.atlas_offset + pixel, vec4(min(seen, p.largest_value), color.a));
}
