// Terrain code that the CPU and the GPU share, so that they agree on where layers lie and on what a stroke paints.
#ifndef ORIEL_ASSET_TERRAIN_DATA_H
#define ORIEL_ASSET_TERRAIN_DATA_H

#include "base/shared.h"

SHARED_BEGIN

const uint max_terrain_layers = 16;
/// The number of layers whose weights one paint map holds.
const uint layers_per_map = 4;

/// The rule that says where a layer covers the layers before it.
struct LayerRule {
    vec2 heights;  // the range of heights, in metres above the terrain's origin
    vec2 slopes;   // the range of slopes, in radians
    float height_fade;
    float slope_fade;
    float coverage;    // the fraction of that region that the layer's patches cover
    float patch_size;  // metres
};

SHARED_FUNCTION float ease(float share) {
    return share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
}

/// Hashes a lattice point to a value from -1 to 1.
SHARED_FUNCTION float lattice_value(int x, int y, uint seed) {
    uint bits = uint(x) * 0x9e3779b1u + uint(y) * 0x85ebca77u + seed * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return float(bits >> 8) / float(1 << 23) - 1;
}

SHARED_FUNCTION float value_noise(float x, float y, uint seed) {
    const int column = int(x) - (x < float(int(x)) ? 1 : 0);
    const int row = int(y) - (y < float(int(y)) ? 1 : 0);
    const float right = ease(x - float(column));
    const float down = ease(y - float(row));
    return (lattice_value(column, row, seed) * (1 - right) + lattice_value(column + 1, row, seed) * right) *
               (1 - down) +
           (lattice_value(column, row + 1, seed) * (1 - right) + lattice_value(column + 1, row + 1, seed) * right) *
               down;
}

/// Returns four octaves of value noise, mostly within 0.5 of 0. Each is rotated, so that the lattice does not show.
SHARED_FUNCTION float patch_noise(float x, float y, uint seed) {
    float sum = 0;
    float weight = 0.55f;
    for (uint octave = 0; octave < 4; ++octave) {
        sum += value_noise(x, y, seed * 4 + octave) * weight;
        const float turned = 2.2f * x - 1.3f * y;
        y = 1.3f * x + 2.2f * y;
        x = turned;
        weight *= 0.55f;
    }
    return sum;
}

/// Returns 1 well between the limits, a half at them, and 0 well outside, with edges `fade` wide.
SHARED_FUNCTION float within(float value, float low, float high, float fade) {
    return ease((value - low) / fade + 0.5f) * ease((high - value) / fade + 0.5f);
}

/// Returns how much a layer covers the layers before it. Noise shifts each edge by up to the width of its fade.
SHARED_FUNCTION float layer_cover(LayerRule rule, uint layer, float x, float y, float z, float slope) {
    const float near = within(y, rule.heights.x, rule.heights.y, 3 * rule.height_fade) *
                       within(slope, rule.slopes.x, rule.slopes.y, 3 * rule.slope_fade);
    if (near <= 0 || rule.coverage <= 0) return 0;
    if (near >= 1 && rule.coverage >= 1) return 1;
    const float noise = patch_noise(x / rule.patch_size, z / rule.patch_size, layer);
    const float fray = noise < -1 ? -1 : noise > 1 ? 1 : noise;
    const float patches = rule.coverage >= 1 ? 1 : ease((noise + 1.1f * (rule.coverage - 0.5f)) * 6 + 0.5f);
    return patches * within(y + fray * rule.height_fade, rule.heights.x, rule.heights.y, rule.height_fade) *
           within(slope + fray * rule.slope_fade, rule.slopes.x, rule.slopes.y, rule.slope_fade);
}

const int stroke_steps_per_texel = 16;
const uint stroke_unit = 1u << 12;

/// One application of a round paint brush. It uses only integers, so that the CPU and the GPU give the same bytes.
struct Stroke {
    ivec2 center;  // in steps, from the centre of the first texel
    ivec2 radius;  // in steps, along each axis
    uint core;     // the fraction of the squared radius that has full strength; below stroke_unit
    uint strength;
    uint target;    // RGBA
    uint channels;  // 0xff in each byte that the stroke changes
};

SHARED_FUNCTION uint paint_texel(Stroke stroke, int x, int y, uint texel) {
    const int64_t right = int64_t(x * stroke_steps_per_texel - stroke.center.x) * int(stroke_unit) / stroke.radius.x;
    const int64_t down = int64_t(y * stroke_steps_per_texel - stroke.center.y) * int(stroke_unit) / stroke.radius.y;
    const int64_t squared = (right * right + down * down) / int(stroke_unit);
    if (squared >= int(stroke_unit)) return texel;
    const uint rim = (stroke_unit - uint(squared)) * stroke_unit / (stroke_unit - stroke.core);
    const uint share = rim < stroke_unit ? rim : stroke_unit;
    const uint weight =
        share * share / stroke_unit * (3 * stroke_unit - 2 * share) / stroke_unit * stroke.strength / stroke_unit;
    uint painted = 0;
    for (uint shift = 0; shift < 32; shift += 8) {
        const uint mixed =
            (texel >> shift & 0xffu) * (stroke_unit - weight) + (stroke.target >> shift & 0xffu) * weight;
        painted |= (mixed + stroke_unit / 2) / stroke_unit << shift;
    }
    return (painted & stroke.channels) | (texel & ~stroke.channels);
}

SHARED_END

#endif
