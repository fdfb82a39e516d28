// The alpha test of a built-in material.
#ifndef ORIEL_RENDER_MASK_GLSL
#define ORIEL_RENDER_MASK_GLSL

#include "render/visibility/coverage.glsl"
#include "render/visibility/triangle.glsl"

struct Mask {
    TextureRecord map;
    float cutoff;  // 0 if all pass
    bool blends;
    bool is_leafy_caster;
};

// How a mask's map is filtered: by one level for a leafy caster, else by gradients.
struct MaskFilter {
    mat2 gradients;
    float level;
};

// `gradients` are those of the UVs, to the right and down.
MaskFilter filter_for(Mask mask, mat2 gradients) {
    if (!mask.blends) gradients *= mask_sharpening(gradients[0], gradients[1]);
    if (!mask.is_leafy_caster || mask.map.image == no_texture) return MaskFilter(gradients, 0);
    // As foliage_shadow_texels allows. A slanted leaf's anisotropic filter would take many readings.
    const vec2 size = textureSize(textures[nonuniformEXT(mask.map.image)], 0);
    const float texels = max(length(gradients[0] * size), length(gradients[1] * size));
    return MaskFilter(gradients, floor(log2(max(texels, 1))));
}

// `alpha` is that of the vertices and the factor.
bool passes_mask(Mask mask, MaskFilter filtering, vec2 uv, float alpha) {
    if (mask.map.image == no_texture) return alpha >= mask.cutoff;
    const vec4 texel = mask.is_leafy_caster
                           ? sample_level(mask.map, uv, filtering.level)
                           : sample_gradients(mask.map, uv, filtering.gradients[0], filtering.gradients[1]);
    return alpha * texel.a >= mask.cutoff;
}

// Leaves are bound by the arithmetic of their fragments. So a triangle that is smaller than a tile gets planes to step
// along, and one filter, that of its middle.
struct MaskPlanes {
    ivec2 origin;   // its first corner, in subpixels
    vec2 first_uv;  // u and v count from here, so that large ones keep their precision
    mat3x4 over_w;  // u, v, alpha and 1: per subpixel right and down, and at the origin
    MaskFilter filtering;
};

MaskPlanes mask_planes(Mask mask, ViewRow view, ScreenTriangle t, mat3x2 uvs, vec3 alphas) {
    const vec3 nearness = view.orthographic != 0 ? vec3(1) : max(t.depths + view.depth_terms.y, 1e-30);
    const vec4 a = vec4(0, 0, alphas.x, 1);
    const vec4 b = vec4(uvs[1] - uvs[0], alphas.y, 1) * (nearness.y / nearness.x) - a;
    const vec4 c = vec4(uvs[2] - uvs[0], alphas.z, 1) * (nearness.z / nearness.x) - a;
    const vec4 edges = vec4(t.b - t.a, t.c - t.a) / float(narrow_area(t));
    const vec4 right = b * edges.w - c * edges.y;
    const vec4 down = c * edges.x - b * edges.z;
    const vec4 middle = a + (b + c) / 3;
    const vec2 uv = middle.xy / middle.w;
    const mat2 gradients = mat2(right.xy - uv * right.w, down.xy - uv * down.w);
    return MaskPlanes(t.a, uvs[0], mat3x4(right, down, a),
                      filter_for(mask, gradients * (subpixels * view.gradient_scale / middle.w)));
}

bool passes_mask(Mask mask, MaskPlanes planes, ivec2 pixel) {
    const vec4 over_w = planes.over_w * vec3(pixel * subpixels - planes.origin, 1);
    const vec3 values = over_w.xyz / over_w.w;
    return passes_mask(mask, planes.filtering, planes.first_uv + values.xy, values.z);
}

#endif
