// Takes the exposure out of the HDR picture for custom passes, or puts it back.
#version 460

#include "gpu/heap.glsl"
#include "render/core/color.glsl"
#include "render/core/view.glsl"
#include "render/host/host_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    RadianceParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const vec4 exposure = vec4(vec3(view.exposure), 1);
    if (p.to_image != 0) {
        imageStore(images[p.image], view.atlas_offset + pixel,
                   min(finite_or_black(p.radiance.at[index]) * exposure, p.largest_value));
    } else {
        p.radiance.at[index] = texelFetch(textures[p.image], view.atlas_offset + pixel, 0) / exposure;
    }
}
