// Runs one master material over its run of the pixel list.
#version 460

#include "gpu/parameters.glsl"
#include "render/decal/apply.glsl"
#include "render/gbuffer/gbuffer.glsl"
#include "render/material/evaluate.glsl"
#include "render/visibility/pixel_point.glsl"

layout(constant_id = 2) const uint master = standard_master;
layout(constant_id = 3) const bool with_decals = false;

layout(local_size_x = shading_group_size) in;
LARGE_PARAMETERS(ShadeParameters);

void main() {
    const uint index =
        (gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x) * shading_group_size + gl_LocalInvocationID.x;
    if (index >= p.bin.at[0].count) return;
    const ivec2 texel = unpack_pixel(p.pixel_list.at[p.bin.at[0].first + index]);
    const uint place = texel.y * p.row_pitch + texel.x;
    const uvec2 words = p.visibility.at[place];
    const VisibleCluster visible = p.visible.at[slot_of(words.x)];
    const ViewRow view = p.views.at[view_of(visible)];
    const ivec2 pixel = texel - view.atlas_offset;
    SurfacePoint hit = surface_point_at_pixel(p.scene, view, visible, words.x, pixel);
    if (uint64_t(p.geometric_normals) != 0)
        p.geometric_normals.at[place] =
            pack_geometric_normal(geometric_normal_of(hit, view, pixel, uintBitsToFloat(words.y)));

    if (uint64_t(p.visibility_layers) != 0)
        p.visibility_layers.at[place] = visibility_layers_of(p.scene, hit.triangle.placement);

    MaterialSample evaluated = evaluate_any(p.scene, hit, view, master, true, true);
    if (with_decals && !has_flag(hit.triangle.placement.flags, instance_translucent))
        apply_decals(p.decals, texel, evaluated.surface);
    evaluated.surface.emission = glow_of(evaluated.surface);
    store_surface(p.gbuffer, texel, evaluated.surface);
    if (evaluated.surface.lobed) p.lobes.at[place] = pack_lobes(evaluated.lobes);
}
