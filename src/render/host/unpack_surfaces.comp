// The GBuffer as plain floats, for custom passes. It is 0 where nothing is hit.
#version 460
#include "render/core/view.glsl"
#include "render/gbuffer/gbuffer.glsl"
#include "render/host/host_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    UnpackSurfacesParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    UserSurface plain = UserSurface(vec3(0), 0, vec3(0), 0, vec3(0), 0);
    if (p.visibility.at[index].y != 0) {
        const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
        plain = UserSurface(surface.base_color, surface.occlusion, surface.normal, surface.roughness, surface.emission,
                            surface.metallic);
    }
    p.target.at[index] = plain;
}
