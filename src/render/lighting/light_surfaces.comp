#version 460

#include "render/lighting/lighting_data.h"
#include "render/material/gbuffer.glsl"
#include "render/view.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    LightingParameters p;
};

void main() {
    const View view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const ivec2 texel = view.atlas_offset + pixel;
    vec4 color = vec4(0);
    if (p.visibility.at[pixel_index(view, pixel)].y != 0) {
        const Surface surface = load_surface(p.gbuffer, texel);
        const float headlight = surface.lit ? abs(dot(surface.normal, ray_direction(view, pixel))) : 0;
        color = vec4(surface.base_color * headlight * view.exposure + surface.emission, 1);
    }
    imageStore(images[p.target], texel, color);
}
