// The programmable end of the rasterizer, for every size class and back end: which fragments a material keeps, and
// what is written for them.
#ifndef ORIEL_RENDER_FRAGMENT_GLSL
#define ORIEL_RENDER_FRAGMENT_GLSL

#include "render/material/graph/point.glsl"
#include "render/visibility/layers.glsl"
#include "render/visibility/mask.glsl"

layout(constant_id = 2) const bool programmed = false;
layout(constant_id = 3) const uint output_kind = output_visibility;
layout(push_constant, scalar) uniform Push {
    RasterParameters p;
};

Mask mask_of(MaterialRecord material, View view, uint instance) {
    return Mask(material.base_color_texture,
                output_kind == output_layers ? material.layer_cutoff : material.alpha_cutoff,
                has_flag(material.flags, material_blends),
                output_kind == output_depth && has_flag(view.flags, view_of_casters) && is_scattered(instance));
}

// What the fragments of one triangle share.
struct Shading {
    uint id;
    Triangle triangle;
    mat3x2 uvs;
    vec3 alphas;
    Mask mask;
    bool has_planes;
    MaskPlanes planes;
    uint64_t clear_lobes;  // in a shadow map, the LobesRecord of a material that is partly glass; else 0
};

bool has_graph(Shading shading) {
    return any_graph && master_in(shading.triangle.placement.flags) >= first_graph_master;
}

vec4 unsnap(ivec2 position, float depth, View view) {
    const float w = view.orthographic != 0 ? 1 : view.depth_terms.x / max(depth + view.depth_terms.y, 1e-30);
    return vec4(vec2(position + subpixels / 2 - view.center * subpixels) / subpixels, depth, 1) * w;
}

// What a built-in alpha test needs of a triangle. Its snapped corners spare it a second transform of its vertices.
Triangle snapped_triangle(View view, VisibleCluster visible, uint number, ScreenTriangle t) {
    Triangle triangle;
    triangle.cluster = open_cluster(visible.address);
    triangle.placement = fetch_instance(p.scene, view, visible.instance);
    triangle.corners = read_corners(triangle.cluster, number);
    triangle.clip = mat3x4(unsnap(t.a, t.depths.x, view), unsnap(t.b, t.depths.y, view), unsnap(t.c, t.depths.z, view));
    return triangle;
}

// If `is_whole`, `snapped` has the triangle's own corners, in their order.
Shading begin_triangle(View view, uint id, bool is_whole, ScreenTriangle snapped) {
    Shading shading;
    shading.id = id;
    if (programmed) {
        const VisibleCluster visible = p.visible.at[slot_of(id)];
        shading.has_planes = is_whole && !(any_graph && master_of(visible) >= first_graph_master);
        if (shading.has_planes) {
            shading.triangle = snapped_triangle(view, visible, triangle_of(id), snapped);
        } else {
            shading.triangle = fetch_triangle(p.scene, view, visible, triangle_of(id));
        }
        const MaterialRecord material = p.scene.materials.at[shading.triangle.placement.material];
        shading.mask = mask_of(material, view, visible.instance);
        shading.uvs = corner_uvs(shading.triangle, shading.mask.map);
        shading.alphas = transpose(corner_colors(shading.triangle))[3] * material.base_color.a;
        const bool is_partly_clear =
            has_flag(view.flags, view_of_casters) && has_flag(material.flags, material_partly_clear);
        shading.clear_lobes = output_kind == output_depth && is_partly_clear ? material.more : 0;
        // Where no graph has an alpha, this shader is compiled without them, and theirs is 1.
        const bool is_graph = master_in(shading.triangle.placement.flags) >= first_graph_master;
        if (is_graph) shading.alphas = vec3(1);
        const bool is_even = shading.mask.map.image == no_texture && !has_graph(shading);
        if (is_even && all(greaterThanEqual(shading.alphas, vec3(shading.mask.cutoff)))) shading.mask.cutoff = 0;
        if (shading.has_planes) shading.planes = mask_planes(shading.mask, view, snapped, shading.uvs, shading.alphas);
    }
    return shading;
}

bool lets_light_through(Shading shading, View view, ivec2 pixel) {
    const TextureRecord map = LobesRecords(shading.clear_lobes).at[0].transmission_texture;
    const vec4 texel =
        sample_map(map, corner_uvs(shading.triangle, map), weights_at(shading.triangle.clip, view, pixel));
    return texel.r * LobesRecords(shading.clear_lobes).at[0].transmission >= 0.5;
}

bool passes_alpha_test(Shading shading, View view, ivec2 pixel) {
    if (shading.clear_lobes != 0 && lets_light_through(shading, view, pixel)) return false;
    if (shading.mask.cutoff == 0) return true;
    if (shading.has_planes) return passes_mask(shading.mask, shading.planes, pixel);
    const Weights weights = weights_at(shading.triangle.clip, view, pixel);
    if (has_graph(shading)) {
        GraphPoint point = graph_point(shading.triangle, view, weights);
        const mat2x3 edges = world_edges(shading.triangle);
        const float facing = dot(cross(edges[0], edges[1]), point.to_eye) * handedness(shading.triangle.placement);
        turn_to_side(point, facing < 0 ? -1 : 1);
        return graph_alpha(master_in(shading.triangle.placement.flags), point) >= shading.mask.cutoff;
    }
    const float alpha = shading.alphas.x + dot(shading.alphas.yz - shading.alphas.x, weights.at.yz);
    const mat2 edges = edges_of(shading.uvs);
    const MaskFilter filtering = filter_for(shading.mask, edges * mat2(weights.right.yz, weights.down.yz));
    return passes_mask(shading.mask, filtering, shading.uvs[0] + edges * weights.at.yz, alpha);
}

// An atomic max met the same depth and kept the higher id. The better of the two goes back in, unless something
// better or nearer has come since. The best is thus always in the pixel, or held by the thread that displaced it.
void settle_tie(uint index, uint64_t mine, uint64_t met) {
    const uint64_t best = wins_tie(p.scene, p.visible, uint(mine), uint(met)) ? mine : met;
    uint64_t held = max(mine, met);
    while (held != best && held >> 32 == best >> 32 && wins_tie(p.scene, p.visible, uint(best), uint(held))) {
        const uint64_t found = atomicCompSwap(MutablePixels(p.target).at[index], held, best);
        if (found == held) break;
        held = found;
    }
}

// Saves an alpha test. A stale depth only costs a needless one.
bool is_behind(View view, ivec2 pixel, float depth) {
    const uint index = pixel_index(view, pixel);
    return output_kind != output_overdraw &&
           floatBitsToUint(depth) < p.target.at[output_kind == output_depth ? index : index * 2 + 1];
}

void store_fragment(uint id, View view, ivec2 pixel, float depth) {
    const uint index = pixel_index(view, pixel);
    const uint depth_bits = floatBitsToUint(depth);
    if (output_kind == output_depth) {
        atomicMax(p.target.at[index], depth_bits);
        return;
    }
    const uint64_t word = uint64_t(depth_bits) << 32 | id;
    if (output_kind == output_layers) {
        keep_layer(p.layers, index, word);
        return;
    }
    const uint64_t met = atomicMax(MutablePixels(p.target).at[index], word);
    if (output_kind == output_stable_visibility && uint(met >> 32) == depth_bits) settle_tie(index, word, met);
    if (output_kind == output_overdraw) atomicAdd(p.overdraw.at[index], 1);
}

void write_fragment(Shading shading, View view, ivec2 pixel, float depth) {
    if (!(depth > 0)) return;  // past the far plane
    if (programmed && (is_behind(view, pixel, depth) || !passes_alpha_test(shading, view, pixel))) return;
    store_fragment(shading.id, view, pixel, depth);
}

#endif
