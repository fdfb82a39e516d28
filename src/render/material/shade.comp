// Runs one master material over its run of the pixel list.
#version 460

#include "render/decal/apply.glsl"
#include "render/material/evaluate.glsl"
#include "render/material/gbuffer.glsl"
#include "render/terrain/terrain.glsl"

layout(constant_id = 2) const uint master = standard_master;
layout(constant_id = 3) const bool with_decals = false;

layout(local_size_x = shading_group_size) in;
layout(push_constant, scalar) uniform Push {
    ShadeParameters p;
};

Finish finish_of(Hit hit, View view) {
    if (any_graph || master != terrain_master) return evaluate(p.scene, hit, view, master, true);
    Finish finish =
        Finish(terrain_surface(hit, p.scene.materials.at[hit.triangle.placement.material], view), no_lobes, 1);
    apply_tint(p.scene, hit.triangle.placement, finish);
    return finish;
}

void main() {
    const uint index =
        (gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x) * shading_group_size + gl_LocalInvocationID.x;
    if (index >= p.bin.at[0].count) return;
    const ivec2 texel = unpack_pixel(p.pixel_list.at[p.bin.at[0].first + index]);
    const uint place = texel.y * p.row_pitch + texel.x;
    const uvec2 words = p.visibility.at[place];
    const VisibleCluster visible = p.visible.at[slot_of(words.x)];
    const View view = p.views.at[view_of(visible)];
    const ivec2 pixel = texel - view.atlas_offset;
    Hit hit = find_hit(p.scene, view, visible, words.x, pixel);
    if (uint64_t(p.facets) != 0) p.facets.at[place] = pack_facet(facet_of(hit, view, pixel, uintBitsToFloat(words.y)));

    Finish finish = finish_of(hit, view);
    if (with_decals && !has_flag(hit.triangle.placement.flags, instance_translucent))
        apply_decals(p.decals, texel, finish.surface);
    finish.surface.emission = glow_of(finish.surface);
    store_surface(p.gbuffer, texel, finish.surface);
    if (finish.surface.lobed) p.lobes.at[place] = pack_lobes(finish.lobes);
}
