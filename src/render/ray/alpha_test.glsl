// Whether a ray meets a point of a masked triangle. It reads the finest mip. The shader declares `p.rays`.
#ifndef ORIEL_RENDER_RAY_ALPHA_TEST_GLSL
#define ORIEL_RENDER_RAY_ALPHA_TEST_GLSL

#include "render/material/graph_inputs.glsl"
#include "render/ray/bvh.glsl"
#include "render/ray/ray_data.h"

// See RayTables::features.
layout(constant_id = 4) const uint ray_features = 0;
const bool any_masks = (ray_features & rays_meet_masks) != 0;
const bool finds_labels = (ray_features & rays_find_labels) != 0;

const bool casts_as_maps = (ray_features & rays_cast_as_maps) != 0;

float cutoff_of(BvhInstance leaf, uint view) {
    if (casts_as_maps) return p.rays.scene.materials.at[leaf.material].alpha_cutoff;
    const bool keeps_faint = !finds_labels || (has_flag(leaf.flags, instance_translucent) &&
                                               has_flag(p.rays.views.at[view].flags, view_labels_faint) &&
                                               fetch_traits(p.rays.scene, leaf.instance).is_classed != 0);
    MaterialRecords materials = p.rays.scene.materials;
    return keeps_faint ? materials.at[leaf.material].layer_cutoff : materials.at[leaf.material].alpha_cutoff;
}

float alpha_of_graph(BvhInstance leaf, uint view_index, uint reference, vec3 weights, vec3 direction) {
    const ViewRow view = p.rays.views.at[view_index];
    Triangle triangle = fetch_referenced(p.rays.scene, view, leaf.instance, reference);
    GraphPoint point = graph_point(triangle, view, Weights(weights, vec3(0), vec3(0)), vec4(-direction, 0));
    const mat2x3 edges = world_edges(triangle);
    turn_to_side(point, dot(cross(edges[0], edges[1]), direction) * handedness(triangle.placement) > 0 ? -1 : 1);
    return graph_alpha(master_in(leaf.flags), point);
}

vec4 finest_texel(Triangle triangle, TextureRecord map, vec3 weights) {
    if (map.image == no_texture) return vec4(1);
    const mat3x2 uvs = corner_uvs(triangle, map);
    return sample_level(map, uvs[0] + edges_of(uvs) * weights.yz, 0);
}

// With no more than it takes to read its colours and textures.
Triangle textured_triangle(BvhInstance leaf, uint reference) {
    Triangle triangle;
    triangle.cluster = open_cluster(cluster_of(leaf.mesh_block, reference));
    triangle.corners = read_corners(triangle.cluster, reference % cluster_max_triangles);
    return triangle;
}

// Where a material that is partly glass lets a shadow ray through, it is below any cutoff.
float alpha_of_textures(BvhInstance leaf, uint reference, vec3 weights) {
    Triangle triangle = textured_triangle(leaf, reference);
    const vec3 alphas = transpose(corner_colors(triangle))[3];
    const float alpha =
        p.rays.scene.materials.at[leaf.material].base_color.a * (alphas.x + dot(alphas.yz - alphas.x, weights.yz));
    if (casts_as_maps && has_flag(p.rays.scene.materials.at[leaf.material].flags, material_partly_clear)) {
        LobesRecords lobes = LobesRecords(p.rays.scene.materials.at[leaf.material].more);
        if (finest_texel(triangle, lobes.at[0].transmission_texture, weights).r * lobes.at[0].transmission >= 0.5)
            return -1;
    }
    return alpha * finest_texel(triangle, p.rays.scene.materials.at[leaf.material].base_color_texture, weights).a;
}

bool passes_alpha_test(BvhInstance leaf, uint view, uint reference, vec3 weights, vec3 direction) {
    // Where no graph has an alpha, the shader is compiled without them, and theirs is 1.
    float alpha = 1;
    if (master_in(leaf.flags) < first_graph_master) {
        alpha = alpha_of_textures(leaf, reference, weights);
    } else if (any_graph) {
        alpha = alpha_of_graph(leaf, view, reference, weights, direction);
    }
    return alpha >= cutoff_of(leaf, view);
}

#endif
