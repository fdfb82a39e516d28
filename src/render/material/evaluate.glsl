// Any material at a point, for the GBuffer and for translucent layers alike.
#ifndef ORIEL_RENDER_EVALUATE_GLSL
#define ORIEL_RENDER_EVALUATE_GLSL

#include "render/material/lobes.glsl"

Finish graph_finish(Hit hit, View view, uint master, MaterialRecord material) {
    GraphPoint point = graph_point(hit.triangle, view, hit.weights);
    turn_to_side(point, hit.side);
    point.normal = hit.normal * hit.side;
    point.frame = tangent_frame(hit, set_uvs(hit.triangle, 0), true) * hit.side;
    Finish finish = Finish(Surface(vec3(0.8), 1, point.normal, 0.5, 0, vec3(0), true, false), no_lobes, 1);
    finish.lobes.clearcoat_normal = point.normal;
    finish.lobes.tangent = unit_or(point.frame[0], unit_or(hit.edges[0], vec3(1, 0, 0)));
    graph_surface(master, point, finish);
    finish.surface.lobed = has_flag(material.flags, material_lobed);
    return finish;
}

void apply_tint(SceneTables scene, Placement placement, inout Finish finish) {
    if (!has_flag(placement.flags, instance_tinted)) return;
    const InstanceTint own = fetch_tint(scene, placement.instance);
    finish.surface.base_color *= own.tint;
    finish.lobes.diffuse_transmission_color *= own.tint;
    finish.surface.emission += own.emission;
    finish.lobes.thickness /= own.traits.shape_size;
}

// `may_have_lobes` and, where it can be, `master` are constants, so that a simple material pays for no other.
Finish evaluate(SceneTables scene, Hit hit, View view, uint master, bool may_have_lobes) {
    const Placement placement = hit.triangle.placement;
    const MaterialRecord material = scene.materials.at[placement.material];
    Finish finish;
    if (any_graph && master >= first_graph_master) {
        finish = graph_finish(hit, view, master, material);
    } else {
        const vec4 color = base_color(hit, material);
        finish = Finish(Surface(color.rgb, 1, hit.normal * hit.side, 1, 0, material.emissive, true, false), no_lobes,
                        color.a);
        if (master != unlit_master) read_metal_rough(hit, material, finish.surface);
        if (may_have_lobes && master == lobed_master) {
            finish.lobes = read_lobes(hit, LobesRecords(material.more).at[0], material.normal_texture);
            finish.surface.lobed = true;
        }
    }
    apply_tint(scene, placement, finish);
    finish.surface.lit = !has_flag(material.flags, material_unlit);
    return finish;
}

// What a surface gives off. One that is not lit shows its base colour too.
vec3 glow_of(Surface surface) {
    return surface.lit ? surface.emission : surface.emission + surface.base_color;
}

#endif
