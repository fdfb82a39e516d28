// Deferred lighting of every pixel of every view, and the background where nothing is hit. Pixels with lobes
// have a dispatch of their own, so that the others do not pay for its registers.
#version 460

#include "render/lighting/pixel_light.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    if (uint64_t(p.lobes) != 0) {
        const bool hit = p.visibility.at[pixel_index(view, pixel)].y != 0;
        if ((hit && load_surface(p.gbuffer, view.atlas_offset + pixel).lobed) != with_lobes) return;
    }
    const PixelLight light = pixel_light(view, gl_WorkGroupID.z, pixel);
    const vec4 color = light.hit || p.show_background != 0 ? vec4(light.radiance * view.exposure, 1) : vec4(0);
    imageStore(images[p.target], view.atlas_offset + pixel, min(color, p.largest_value));
    if (uint64_t(p.reflectors) != 0) p.reflectors.at[pixel_index(view, pixel)] = light.reflector;
}
