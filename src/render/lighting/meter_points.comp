// Lights the few pixels of each view that automatic exposure goes by. They lie far apart and share no lights, so each
// has a thread of its own, in small groups.
#version 460

#include "render/core/lattice.glsl"
#include "render/lighting/meter.glsl"
#include "render/lighting/pixel_light.glsl"

layout(local_size_x = 32) in;

void main() {
    softens_shadows = false;
    const uint index = gl_GlobalInvocationID.x;
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const PixelLight light = pixel_light(view, gl_WorkGroupID.z, lattice_pixel(view.size, index, metered_points));
    const uint kind = light.lit ? point_lit : light.hit || p.show_background == 0 ? point_unlit : point_of_sky;
    p.points.at[gl_WorkGroupID.z * metered_points + index] = MeteredPoint(brightest(light.radiance), kind);
}
