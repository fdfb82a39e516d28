// The programmable end of the rasterizer, for every size class and back end: which fragments a material keeps, and
// what is written for them.
#ifndef ORIEL_RENDER_FRAGMENT_GLSL
#define ORIEL_RENDER_FRAGMENT_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "gpu/parameters.glsl"
#include "render/material/graph_inputs.glsl"
#include "render/visibility/layers.glsl"
#include "render/visibility/mask.glsl"
#include "render/visibility/ties.glsl"

layout(constant_id = 2) const bool programmed = false;
layout(constant_id = 3) const uint output_kind = output_visibility;
LARGE_PARAMETERS(RasterParameters);

// What the triangles of one instance share.
struct Cutout {
    Mask mask;
    float alpha;
    bool is_graph;
    uint64_t clear_lobes;  // in a shadow map, the LobesRecord of a material that is partly glass; else 0
};

Cutout open_cutout(ViewRow view, InstanceInView placement) {
    const MaterialRecord material = p.scene.materials.at[placement.material];
    const bool casts = output_kind == output_depth && has_flag(view.flags, view_of_casters);
    const bool keeps_faint =
        output_kind == output_layers ||
        (has_flag(placement.flags, instance_translucent) && has_flag(view.flags, view_labels_faint) &&
         fetch_traits(p.scene, placement.instance).is_classed != 0);
    const Mask mask = Mask(material.base_color_texture, keeps_faint ? material.layer_cutoff : material.alpha_cutoff,
                           has_flag(material.flags, material_blends), casts && is_scattered(placement.instance));
    return Cutout(mask, material.base_color.a, master_in(placement.flags) >= first_graph_master,
                  casts && has_flag(material.flags, material_partly_clear) ? material.more : 0);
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
    bool has_graph;
    uint64_t clear_lobes;
};

void read_mask(inout Shading shading, Cutout cutout) {
    shading.mask = cutout.mask;
    shading.uvs = corner_uvs(shading.triangle, cutout.mask.map);
    // Where no graph has an alpha, this shader is compiled without them, and theirs is 1.
    shading.alphas = cutout.is_graph ? vec3(1) : transpose(corner_colors(shading.triangle))[3] * cutout.alpha;
    shading.has_graph = any_graph && cutout.is_graph;
    const bool is_even = cutout.mask.map.image == no_texture && !shading.has_graph;
    if (is_even && all(greaterThanEqual(shading.alphas, vec3(cutout.mask.cutoff)))) shading.mask.cutoff = 0;
}

Shading begin_triangle(ViewRow view, uint id) {
    Shading shading;
    shading.id = id;
    if (!programmed) return shading;
    shading.triangle = fetch_triangle(p.scene, view, p.visible.at[slot_of(id)], triangle_of(id));
    const Cutout cutout = open_cutout(view, shading.triangle.placement);
    read_mask(shading, cutout);
    shading.has_planes = false;
    shading.clear_lobes = cutout.clear_lobes;
    return shading;
}

// For a triangle with nothing clipped off, and no glass. A built-in alpha test then needs only its snapped corners, and
// half as many registers.
Shading begin_whole_triangle(ViewRow view, uint id, Cutout cutout, ClusterReader cluster, uvec3 corners,
                             ScreenTriangle snapped) {
    if (!programmed || (any_graph && cutout.is_graph)) return begin_triangle(view, id);
    Shading shading;
    shading.id = id;
    shading.triangle.cluster = cluster;
    shading.triangle.corners = corners;
    shading.has_planes = true;
    shading.clear_lobes = 0;
    shading.mask = cutout.mask;
    if (cutout.mask.cutoff == 0) return shading;
    read_mask(shading, cutout);
    shading.planes = mask_planes(shading.mask, view, snapped, shading.uvs, shading.alphas);
    return shading;
}

bool lets_light_through(Shading shading, ViewRow view, ivec2 pixel) {
    const TextureRecord map = LobesRecords(shading.clear_lobes).at[0].transmission_texture;
    const vec4 texel =
        sample_map(map, corner_uvs(shading.triangle, map), weights_at(shading.triangle.clip, view, pixel));
    return texel.r * LobesRecords(shading.clear_lobes).at[0].transmission >= 0.5;
}

bool passes_alpha_test(Shading shading, ViewRow view, ivec2 pixel) {
    if (shading.clear_lobes != 0 && lets_light_through(shading, view, pixel)) return false;
    if (shading.mask.cutoff == 0) return true;
    if (shading.has_planes) return passes_mask(shading.mask, shading.planes, pixel);
    const Weights weights = weights_at(shading.triangle.clip, view, pixel);
    if (shading.has_graph) {
        GraphPoint point = graph_point(shading.triangle, view, weights, eye_of(view));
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

// An atomic max met the same depth and kept the higher id. The better of the two goes back in, now or in a later pass.
// The best is thus always in the pixel, in the queue, or held by the thread that displaced it.
void settle_tie(uint index, uint64_t mine, uint64_t met) {
    if (output_kind == output_stable_visibility) {
        const uint64_t best = wins_tie(p.scene, p.visible, uint(mine), uint(met)) ? mine : met;
        restore_if_better(p.scene, p.visible, MutablePixels(p.target), index, best, max(mine, met));
        return;
    }
    const uint place = uint(atomicAdd(p.ties.header.at[0].totals, 1ul));
    if (place < p.ties.capacity) Ties(p.ties.items).at[place] = Tie(unpackUint2x32(min(mine, met)), index);
}

// A shader may clear this where `may_tie` is false, and then never waits for what its atomics met.
bool settles_ties = true;

// In real time, plants in the wind are too many to pay for, and no two of them stay in one plane.
bool may_tie(uint instance) {
    return output_kind != output_visibility || !is_scattered(instance) ||
           GenusParts(p.scene.scatter.at[scatter_row(instance)].part).at[0].lean == vec2(0);
}

// Saves an alpha test. A stale depth only costs a needless one. A shadow map's test is cheaper than waiting for that.
bool is_behind(ViewRow view, ivec2 pixel, float depth) {
    return output_kind != output_overdraw && output_kind != output_depth &&
           floatBitsToUint(depth) < p.target.at[pixel_index(view, pixel) * 2 + 1];
}

uint64_t visibility_word(uint id, float depth) {
    return uint64_t(floatBitsToUint(depth)) << 32 | id;
}

void store_fragment(uint id, ViewRow view, ivec2 pixel, float depth) {
    const uint index = pixel_index(view, pixel);
    const uint depth_bits = floatBitsToUint(depth);
    if (output_kind == output_depth) {
        atomicMax(p.target.at[index], depth_bits);
        return;
    }
    const uint64_t word = visibility_word(id, depth);
    if (output_kind == output_layers) {
        keep_layer(p.layers, index, word);
        return;
    }
    if (output_kind == output_overdraw) atomicAdd(p.overdraw.at[index], 1);
    if (output_kind == output_overdraw || !settles_ties) {
        atomicMax(MutablePixels(p.target).at[index], word);
        return;
    }
    const uint64_t met = atomicMax(MutablePixels(p.target).at[index], word);
    if (uint(met >> 32) == depth_bits) settle_tie(index, word, met);
}

// Opaque fragments of one triangle. All are stored before any is checked for a tie, so that their atomics overlap. A
// depth of 0 stands for no fragment.
const int fragment_run = 4;
void store_fragment_run(uint id, uint indices[fragment_run], float depths[fragment_run]) {
    uint64_t met[fragment_run];
    [[unroll]] for (int i = 0; i < fragment_run; ++i) {
        met[i] = 0;
        if (depths[i] > 0) met[i] = atomicMax(MutablePixels(p.target).at[indices[i]], visibility_word(id, depths[i]));
    }
    [[unroll]] for (int i = 0; i < fragment_run; ++i) {
        if (depths[i] > 0 && uint(met[i] >> 32) == floatBitsToUint(depths[i]))
            settle_tie(indices[i], visibility_word(id, depths[i]), met[i]);
    }
}

// True if it pays to test many depths together, ahead of the alpha tests.
const bool tests_depth_first = uint(programmed) * uint(output_kind <= output_stable_visibility) != 0;

void write_exposed_fragment(Shading shading, ViewRow view, ivec2 pixel, float depth) {
    if (!(depth > 0)) return;  // past the far plane
    if (!programmed || passes_alpha_test(shading, view, pixel)) store_fragment(shading.id, view, pixel, depth);
}

void write_fragment(Shading shading, ViewRow view, ivec2 pixel, float depth) {
    if (!programmed || !is_behind(view, pixel, depth)) write_exposed_fragment(shading, view, pixel, depth);
}

#endif
