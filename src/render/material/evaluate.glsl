// Any material at a surface point, for the GBuffer, translucent layers and rays alike. The view gives only the origin
// of positions and the time.
#ifndef ORIEL_RENDER_EVALUATE_GLSL
#define ORIEL_RENDER_EVALUATE_GLSL

#include "render/material/lobes.glsl"
#include "render/material/terrain.glsl"

MaterialSample evaluate_graph(SurfacePoint hit, ViewRow view, uint master, MaterialRecord material) {
    GraphPoint point = graph_point(hit.triangle, view, hit.weights, hit.eye);
    turn_to_side(point, hit.side);
    point.normal = hit.normal * hit.side;
    point.frame = tangent_frame(hit, set_uvs(hit.triangle, 0), true) * hit.side;
    MaterialSample evaluated =
        MaterialSample(Surface(vec3(0.8), 1, point.normal, 0.5, 0, vec3(0), true, false), no_lobes, 1);
    evaluated.lobes.clearcoat_normal = point.normal;
    evaluated.lobes.tangent = unit_or(point.frame[0], unit_or(hit.edges[0], vec3(1, 0, 0)));
    graph_surface(master, point, evaluated);
    evaluated.surface.lobed = has_flag(material.flags, material_lobed);
    return evaluated;
}

void apply_tint(SceneTables scene, InstanceInView placement, inout MaterialSample evaluated) {
    if (!has_flag(placement.flags, instance_tinted)) return;
    const InstanceTint own = fetch_tint(scene, placement.instance);
    evaluated.surface.base_color *= own.tint;
    evaluated.lobes.diffuse_transmission_color *= own.tint;
    evaluated.surface.emission += own.emission;
    evaluated.lobes.thickness /= own.traits.shape_size;
}

// `may_have_lobes` and, where it can be, `master` are constants, so that a simple material pays for no other.
MaterialSample evaluate(SceneTables scene, SurfacePoint hit, ViewRow view, uint master, bool may_have_lobes) {
    const InstanceInView placement = hit.triangle.placement;
    const MaterialRecord material = scene.materials.at[placement.material];
    MaterialSample evaluated;
    if (any_graph && master >= first_graph_master) {
        evaluated = evaluate_graph(hit, view, master, material);
    } else {
        const vec4 color = base_color(hit, material);
        evaluated = MaterialSample(Surface(color.rgb, 1, hit.normal * hit.side, 1, 0, material.emissive, true, false),
                                   no_lobes, color.a);
        if (master != unlit_master) read_metal_rough(hit, material, evaluated.surface);
        if (may_have_lobes && master == lobed_master) {
            evaluated.lobes = read_lobes(hit, LobesRecords(material.more).at[0], material.normal_texture);
            evaluated.surface.lobed = true;
        }
    }
    apply_tint(scene, placement, evaluated);
    evaluated.surface.lit = !has_flag(material.flags, material_unlit);
    return evaluated;
}

// As `evaluate`, for a surface that may also be terrain.
MaterialSample evaluate_any(SceneTables scene, SurfacePoint hit, ViewRow view, uint master, bool may_have_lobes,
                            bool may_be_terrain) {
    if (!may_be_terrain || master != terrain_master) return evaluate(scene, hit, view, master, may_have_lobes);
    MaterialSample evaluated =
        MaterialSample(terrain_surface(hit, scene.materials.at[hit.triangle.placement.material]), no_lobes, 1);
    apply_tint(scene, hit.triangle.placement, evaluated);
    return evaluated;
}

// What a surface gives off. One that is not lit shows its base colour too.
vec3 glow_of(Surface surface) {
    return surface.lit ? surface.emission : surface.emission + surface.base_color;
}

#endif
