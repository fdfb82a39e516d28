// As meter_points.comp, without a GBuffer.
#version 460

#include "render/core/lattice.glsl"
#include "render/fused/forward.glsl"
#include "render/lighting/meter.glsl"

layout(local_size_x = 32) in;

MeteredPoint point_at(ViewRow view, uint view_index, ivec2 pixel) {
    const uvec2 word = p.visibility.at[pixel_index(view, pixel)];
    if (word.y == 0) {
        return MeteredPoint(brightest(background_at(view, view_index, pixel)),
                            p.show_background != 0 ? point_of_sky : point_unlit);
    }
    const VisibleCluster visible = p.visible.at[slot_of(word.x)];
    SurfacePoint hit = surface_point_at_pixel(p.rays.scene, view, visible, word.x, pixel);
    const MaterialSample evaluated = evaluate_pixel(hit, view, master_of(visible));
    const vec3 radiance = surface_radiance(view, view_index, pixel, uintBitsToFloat(word.y), hit, evaluated);
    return MeteredPoint(brightest(radiance), evaluated.surface.lit ? point_lit : point_unlit);
}

void main() {
    softens_shadows = false;
    const uint index = gl_GlobalInvocationID.x;
    const ViewRow view = p.rays.views.at[gl_WorkGroupID.z];
    p.points.at[gl_WorkGroupID.z * metered_points + index] =
        point_at(view, gl_WorkGroupID.z, lattice_pixel(view.size, index, metered_points));
}
