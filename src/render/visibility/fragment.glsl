// The programmable end of the rasterizer, for every size class and back end: which fragments a material keeps, and
// what is written for them.
#ifndef ORIEL_RENDER_FRAGMENT_GLSL
#define ORIEL_RENDER_FRAGMENT_GLSL

#extension GL_EXT_shader_atomic_int64 : require

#include "render/visibility/triangle.glsl"

layout(constant_id = 2) const bool alpha_tested = false;
layout(constant_id = 3) const uint output_kind = output_visibility;
layout(push_constant, scalar) uniform Push {
    RasterParameters p;
};

SHARED_MUTABLE_POINTER(MutablePixels, uint64_t, 8)

// What the fragments of one triangle share.
struct Shading {
    uint id;
    mat3x4 clip;
    mat3x2 uvs;
    vec3 alphas;
    float cutoff;
    TextureRecord map;
};

Shading begin_triangle(View view, uint id) {
    Shading shading;
    shading.id = id;
    if (alpha_tested) {
        Triangle triangle = fetch_triangle(p.scene, view, p.visible.at[slot_of(id)], triangle_of(id));
        const MaterialRecord material = p.scene.materials.at[triangle.placement.material];
        shading.clip = triangle.clip;
        shading.map = material.base_color_texture;
        shading.uvs = corner_uvs(triangle, shading.map);
        shading.alphas = transpose(corner_colors(triangle))[3] * material.base_color.a;
        shading.cutoff = material.alpha_cutoff;
    }
    return shading;
}

// In texture widths. Coarser mips have too few texels to hold a leaf's share of its card, and would thin a forest.
const float largest_alpha_footprint = 1.0 / 64;

bool passes_alpha_test(Shading shading, View view, ivec2 pixel) {
    Weights weights = weights_at(shading.clip, view, pixel);
    float alpha = shading.alphas.x + dot(shading.alphas.yz - shading.alphas.x, weights.at.yz);
    if (shading.map.image != no_texture) {
        const mat2 edges = mat2(shading.uvs[1] - shading.uvs[0], shading.uvs[2] - shading.uvs[0]);
        const float footprint = max(length(edges * weights.right.yz), length(edges * weights.down.yz));
        const float sharpening = largest_alpha_footprint / max(footprint, largest_alpha_footprint);
        weights.right *= sharpening;
        weights.down *= sharpening;
        alpha *= sample_map(shading.map, shading.uvs, weights).a;
    }
    return alpha >= shading.cutoff;
}

// An order of triangles that owes nothing to their slots, which differ from run to run.
bool wins_tie(uint id, uint rival) {
    if (slot_of(id) == slot_of(rival)) return id > rival;
    const VisibleCluster mine = p.visible.at[slot_of(id)];
    const VisibleCluster theirs = p.visible.at[slot_of(rival)];
    if (mine.instance == theirs.instance) return mine.address > theirs.address;
    const Identity a = fetch_identity(p.scene, mine.instance);
    const Identity b = fetch_identity(p.scene, theirs.instance);
    if (a.object_id != b.object_id) return a.object_id > b.object_id;
    return a.part != b.part ? a.part > b.part : mine.instance > theirs.instance;
}

// An atomic max met the same depth and kept the higher id. The better of the two goes back in, unless something
// better or nearer has come since. The best is thus always in the pixel, or held by the thread that displaced it.
void settle_tie(uint index, uint64_t mine, uint64_t met) {
    const uint64_t best = wins_tie(uint(mine), uint(met)) ? mine : met;
    uint64_t held = max(mine, met);
    while (held != best && held >> 32 == best >> 32 && wins_tie(uint(best), uint(held))) {
        const uint64_t found = atomicCompSwap(MutablePixels(p.target).at[index], held, best);
        if (found == held) break;
        held = found;
    }
}

void write_fragment(Shading shading, View view, ivec2 pixel, float depth) {
    if (!(depth > 0)) return;  // past the far plane
    const uint index = pixel_index(view, pixel);
    const uint depth_bits = floatBitsToUint(depth);
    if (alpha_tested) {
        // A stale depth only costs a needless test.
        const uint stored = p.target.at[output_kind == output_depth ? index : index * 2 + 1];
        if ((output_kind != output_overdraw && depth_bits < stored) || !passes_alpha_test(shading, view, pixel)) return;
    }
    if (output_kind == output_depth) {
        atomicMax(p.target.at[index], depth_bits);
        return;
    }
    const uint64_t word = uint64_t(depth_bits) << 32 | shading.id;
    const uint64_t met = atomicMax(MutablePixels(p.target).at[index], word);
    if (output_kind == output_stable_visibility && uint(met >> 32) == depth_bits) settle_tie(index, word, met);
    if (output_kind == output_overdraw) atomicAdd(p.overdraw.at[index], 1);
}

#endif
