// The light that a surface point gives off, for when nothing else of its material is needed.
#ifndef ORIEL_RENDER_MATERIAL_EMISSION_GLSL
#define ORIEL_RENDER_MATERIAL_EMISSION_GLSL

#include "render/material/evaluate.glsl"

// The share of a point that a material covers: 0 where its mask cuts it out.
float coverage_of(MaterialRecord material, float alpha) {
    return alpha < material.layer_cutoff ? 0 : has_flag(material.flags, material_blends) ? clamp(alpha, 0, 1) : 1;
}

// The emission that `evaluate` gives, times that coverage.
vec3 emitted_light(SceneTables scene, SurfacePoint hit, ViewRow view) {
    const InstanceInView placement = hit.triangle.placement;
    const MaterialRecord material = scene.materials.at[placement.material];
    const uint master = master_in(placement.flags);
    vec4 light = vec4(material.emissive, 1);
    if (any_graph && master >= first_graph_master) {
        const MaterialSample evaluated = evaluate_graph(hit, view, master, material);
        light = vec4(evaluated.surface.emission, evaluated.alpha);
    } else {
        if (master != unlit_master) light.rgb *= sample_slot(hit, material.emissive_texture).rgb;
        if (material.layer_cutoff > 0) light.a = base_color(hit, material).a;
    }
    if (has_flag(placement.flags, instance_tinted)) light.rgb += fetch_tint(scene, placement.instance).emission;
    return light.rgb * coverage_of(material, light.a);
}

#endif
