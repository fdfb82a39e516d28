// What a stroke does to a texel. The GPU paints with this code, and the CPU does so again to save a texture.
#ifndef ORIEL_ASSET_PAINT_DATA_H
#define ORIEL_ASSET_PAINT_DATA_H

#include "asset/terrain/terrain_data.h"
#include "base/shared.h"

// The functions of glm are not constexpr.
#ifdef __cplusplus
#define PAINT_FUNCTION inline
#else
#define PAINT_FUNCTION
#endif

SHARED_BEGIN

/// A triangle is cut into square blocks with this many texels a side.
const int paint_block_side = 8;
/// A stroke blends the square tiles of this many texels a side in which it may change any.
const int paint_tile_side = 16;

/// A texel belongs to an island if its centre lies within this many texels of one of the island's triangles.
const float island_tolerance = 1.0f / 32;
/// The rim of an island is as wide as bilinear filtering reads beyond it, in texels.
const float island_rim = 1.5f;

/// Marks a texel of a PaintLayout that belongs to no island.
const uint texel_is_outside = 1u << 31;

// As Wrap.
const uint wrap_repeat = 0;
const uint wrap_clamp = 1;

/// The low bits of a weight's word hold the weight. The others tell which stroke has left it.
const uint paint_weight_bits = 16;
const uint full_paint_weight = (1u << paint_weight_bits) - 1;

struct PaintTriangle {
    vec2 texels[3];  // its corners in the texture, whose first texel has its centre at (0.5, 0.5)
    vec3 corners[3];
};
SHARED_SIZE(PaintTriangle, 60)
SHARED_POINTER(PaintTriangles, PaintTriangle, 4)

struct PaintBlock {
    ivec2 first;  // texel, before wrapping
    uint triangle;
};
SHARED_SIZE(PaintBlock, 12)
SHARED_POINTER(PaintBlocks, PaintBlock, 4)

struct PaintStyle {
    vec4 color;  // linear
    float hardness;
    float strength;
    uint channels;  // 0xff in each byte that the stroke changes
};

PAINT_FUNCTION int wrap_texel(int texel, int size, uint wrap) {
    if (wrap == wrap_clamp) return texel < 0 ? 0 : texel >= size ? size - 1 : texel;
    const int period = wrap == wrap_repeat ? size : 2 * size;
    const int place = texel >= 0 ? texel % period : period - 1 - (-1 - texel) % period;
    return place < size ? place : period - 1 - place;
}

/// The share of the way from `a` to `b` that lies nearest to the origin.
PAINT_FUNCTION float nearest_on_edge(vec3 a, vec3 b) {
    const float along = dot(a, a - b);
    const float squared = dot(a - b, a - b);
    return along <= 0 ? 0 : along >= squared ? 1 : along / squared;
}

/// The barycentric weights of a triangle's point that lies nearest to the origin.
PAINT_FUNCTION vec3 nearest_on_triangle(vec3 a, vec3 b, vec3 c) {
    const vec3 normal = cross(b - a, c - a);
    const vec3 areas = vec3(dot(cross(b, c - b), normal), dot(cross(c, a - c), normal), dot(cross(a, b - a), normal));
    const float sum = areas.x + areas.y + areas.z;
    if (sum > 0 && areas.x >= 0 && areas.y >= 0 && areas.z >= 0) return areas / sum;
    const vec3 shares = vec3(nearest_on_edge(a, b), nearest_on_edge(b, c), nearest_on_edge(c, a));
    const vec3 gaps = vec3(length(mix(a, b, shares.x)), length(mix(b, c, shares.y)), length(mix(c, a, shares.z)));
    if (gaps.x <= gaps.y && gaps.x <= gaps.z) return vec3(1 - shares.x, shares.x, 0);
    return gaps.y <= gaps.z ? vec3(0, 1 - shares.y, shares.y) : vec3(shares.z, 0, 1 - shares.z);
}

/// The point of a triangle that lies nearest to a place in the texture, and then its distance from there in texels.
PAINT_FUNCTION vec4 surface_near(PaintTriangle triangle, vec2 place) {
    const mat3 around = mat3(vec3(triangle.texels[0] - place, 0), vec3(triangle.texels[1] - place, 0),
                             vec3(triangle.texels[2] - place, 0));
    const vec3 weights = nearest_on_triangle(around[0], around[1], around[2]);
    return vec4(mat3(triangle.corners[0], triangle.corners[1], triangle.corners[2]) * weights,
                length(around * weights));
}

/// The weight that a triangle gives a texel. Its corners are measured from the brush, in radii. `source` is the
/// texel's entry in its PaintLayout: a rim never takes the texels of another island.
PAINT_FUNCTION uint paint_weight(PaintTriangle triangle, ivec2 texel, uint source, PaintStyle style) {
    const vec4 nearest = surface_near(triangle, vec2(texel) + 0.5f);
    if (nearest.w > ((source & texel_is_outside) != 0 ? island_rim : 0) + 2 * island_tolerance) return 0;
    // It fades as the brushes of terrain do.
    const float rim = 1 - style.hardness * style.hardness;
    const float cover = ease((1 - dot(vec3(nearest), vec3(nearest))) / (rim > 1e-4f ? rim : 1e-4f));
    return uint(cover * style.strength * float(full_paint_weight));
}

/// Returns linear RGBA.
PAINT_FUNCTION vec4 decode_texel(uint texel, bool srgb) {
    const vec4 stored = vec4((uvec4(texel) >> uvec4(0, 8, 16, 24)) & 0xffu) / 255.0f;
    const vec4 linear =
        mix(pow((stored + 0.055f) / 1.055f, vec4(2.4f)), stored / 12.92f, lessThanEqual(stored, vec4(0.04045f)));
    return srgb ? vec4(vec3(linear), stored.w) : stored;
}

PAINT_FUNCTION uint encode_texel(vec4 linear, bool srgb) {
    const vec4 curved = mix(1.055f * pow(max(linear, 1e-6f), vec4(1 / 2.4f)) - 0.055f, linear * 12.92f,
                            lessThanEqual(linear, vec4(0.0031308f)));
    const uvec4 bytes = uvec4(clamp(srgb ? vec4(vec3(curved), linear.w) : linear, 0.0f, 1.0f) * 255.0f + 0.5f);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

/// Blends in linear light. `weight` is a word that the stroke with the number `stroke` may have left.
PAINT_FUNCTION uint blend_texel(uint texel, bool srgb, uint weight, uint stroke, PaintStyle style) {
    if (weight >> paint_weight_bits != stroke) return texel;
    const float share = float(weight & full_paint_weight) / float(full_paint_weight);
    const uint painted = encode_texel(mix(decode_texel(texel, srgb), style.color, share), srgb);
    return (painted & style.channels) | (texel & ~style.channels);
}

SHARED_END

#endif
