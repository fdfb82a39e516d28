// How a translucent surface dims a shadow ray, without evaluating all of its material. The shader declares `p.rays`.
#ifndef ORIEL_RENDER_RAY_TINT_GLSL
#define ORIEL_RENDER_RAY_TINT_GLSL

#include "render/material/fresnel.glsl"
#include "render/ray/alpha_test.glsl"

const bool tints_rays = (ray_features & rays_are_tinted) != 0;

// Absorbances are whole numbers of this share of a stop, so that their sum owes nothing to the order of the walk.
const float steps_per_stop = 4096;
const float faintest_tint = 1e-9;

vec3 transmittance_of(uvec3 absorbance) {
    return exp2(vec3(absorbance) / -steps_per_stop);
}

// As the path tracer's, where each face of a volume takes half of its colour and of its thickness.
vec3 glass_transmittance(LobesRecords lobes, vec3 color, float cosine) {
    const float ior = lobes.at[0].ior > 0 ? lobes.at[0].ior : 1000;
    const float facing = (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
    const float entering = 1 - lobes.at[0].specular * mix(facing, 1, pow(1 - min(cosine, 0.999), 5));
    const float thickness = lobes.at[0].thickness;
    if (thickness == 0) return color * entering;
    const float reach = lobes.at[0].attenuation_distance;
    const vec3 attenuated = pow(max(lobes.at[0].attenuation_color, 1e-9), vec3(reach > 0 ? thickness / 2 / reach : 0));
    return sqrt(color) * attenuated * entering;
}

// `face` is the triangle's normal in the space of its mesh, at any length.
uvec3 absorbance_at(BvhInstance leaf, uint view, uint reference, vec3 weights, vec3 direction, vec3 face) {
    MaterialRecords materials = p.rays.scene.materials;
    const uint flags = materials.at[leaf.material].flags;
    if (has_flag(flags, material_additive)) return uvec3(0);
    vec4 color = vec4(1);
    vec3 through = vec3(0);
    if (master_in(leaf.flags) >= first_graph_master) {
        if (any_graph) color.a = alpha_of_graph(leaf, view, reference, weights, direction);
        through = vec3(has_flag(leaf.flags, instance_clear));
    } else {
        Triangle triangle = textured_triangle(leaf, reference);
        color = materials.at[leaf.material].base_color * (corner_colors(triangle) * weights) *
                finest_texel(triangle, materials.at[leaf.material].base_color_texture, weights);
        if (has_flag(leaf.flags, instance_tinted)) color.rgb *= fetch_tint(p.rays.scene, leaf.instance).tint;
        if (master_in(leaf.flags) == lobed_master) {
            LobesRecords lobes = LobesRecords(materials.at[leaf.material].more);
            const float metallic =
                materials.at[leaf.material].metallic *
                finest_texel(triangle, materials.at[leaf.material].metallic_roughness_texture, weights).b;
            const float share = lobes.at[0].transmission * (1 - metallic) *
                                finest_texel(triangle, lobes.at[0].transmission_texture, weights).r;
            const vec3 normal = unit_or(mat3(leaf.rows[0].xyz, leaf.rows[1].xyz, leaf.rows[2].xyz) * face, direction);
            through = share * glass_transmittance(lobes, color.rgb, abs(dot(normal, normalize(direction))));
        }
    }
    const float coverage = color.a < materials.at[leaf.material].layer_cutoff ? 0
                           : has_flag(flags, material_blends)                 ? color.a
                                                                              : 1;
    const vec3 transmittance = clamp(mix(vec3(1), through, clamp(coverage, 0, 1)), faintest_tint, 1);
    return uvec3(round(log2(transmittance) * -steps_per_stop));
}

#endif
