// Each ground is drawn as a square some 2 m wide. Nothing in one is large or rare enough to be known again.
#include "asset/generate/nature/canvas.h"
#include "asset/generate/nature/chance.h"
#include "asset/generate/nature/nature.h"

namespace oriel {
namespace {

using namespace nature;

constexpr int ground_side = 512;

/// Many marks of one kind, lying anywhere and any way.
struct Litter {
    uint count;
    Outline outline;
    vec2 lengths;  // from and to; most are short
    float slenderness;
    vec3 color;
    vec3 other_color;
    vec2 heights;
    float rise = 0;
    float dome = 0;  // of the longest
    float roughness = 0.9f;
};

void strew(Canvas& canvas, Dice& dice, const Litter& litter) {
    for (uint i = 0; i < litter.count; ++i) {
        const vec2 place = dice.in_square();
        const float size = dice.share(), length = glm::mix(litter.lengths.x, litter.lengths.y, size * size * size);
        const vec3 hue = glm::mix(litter.color, litter.other_color, dice.share());
        canvas.draw({.from = place,
                     .to = place + heading(dice.angle()) * length,
                     .width = std::max(length / litter.slenderness * dice.between(0.8f, 1.2f), 1.3f / ground_side),
                     .outline = litter.outline,
                     .look = {hue * dice.between(0.75f, 1.25f), dice.between(litter.heights.x, litter.heights.y),
                              litter.roughness},
                     .rise = litter.rise,
                     .dome = litter.dome * length / litter.lengths.y});
    }
}

void lay_soil(Canvas& canvas, vec3 color, float height, float lumpiness) {
    canvas.fill([&](vec2 point) {
        const float lumps = tiled_noise(point, ivec2(10), 5, 1, 0.68f), stain = tiled_noise(point, ivec2(7), 2, 2);
        return Texel{color * (1 + 0.45f * lumps + stain * vec3(0.3f, 0.24f, 0.15f)), height + lumpiness * lumps, 0.95f};
    });
}

/// Blades fan out from the middle of each tuft.
void sow_turf(Canvas& canvas, Dice& dice, vec3 color, vec3 other_color, float length) {
    constexpr int rows = 39;  // one in each square of a grid, or bare patches would repeat
    for (int tuft = 0; tuft < rows * rows; ++tuft) {
        const vec2 middle = (vec2(ivec2(tuft % rows, tuft / rows)) + dice.in_square()) / float(rows),
                   comb = dice.in_disc();
        const float vigor = dice.share(), hue = dice.share();
        for (uint blade = 0; blade < 12; ++blade) {
            const vec2 outward = heading(dice.angle()), foot = middle + dice.in_disc() * 0.012f;
            canvas.draw({.from = foot,
                         .to = foot + glm::normalize(outward * 1.1f + comb) * length * dice.between(0.5f, 1.2f),
                         .width = 2.2f / ground_side,
                         .outline = Outline::blade,
                         .look = {glm::mix(color, other_color, 0.5f * hue + 0.5f * dice.share()),
                                  0.15f + 0.25f * vigor + dice.between(0, 0.2f), 0.8f},
                         .rise = 0.4f});
        }
    }
}

void paint_grass(Canvas& canvas, Dice& dice) {
    lay_soil(canvas, {0.09f, 0.11f, 0.03f}, 0.1f, 0.1f);
    sow_turf(canvas, dice, {0.07f, 0.15f, 0.025f}, {0.19f, 0.24f, 0.05f}, 0.035f);
    strew(canvas, dice,
          {700, Outline::blade, {0.02f, 0.05f}, 16, {0.3f, 0.27f, 0.1f}, {0.2f, 0.16f, 0.06f}, {0.3f, 0.7f}});
    strew(canvas, dice,
          {900, Outline::pebble, {0.006f, 0.013f}, 1.1f, {0.05f, 0.13f, 0.03f}, {0.1f, 0.2f, 0.05f}, {0.5f, 0.85f}});
    canvas.darken_hollows(0.35f);
    canvas.set_mean_color({0.105f, 0.15f, 0.028f});
}

void paint_dry_grass(Canvas& canvas, Dice& dice) {
    lay_soil(canvas, {0.16f, 0.11f, 0.06f}, 0.15f, 0.2f);
    sow_turf(canvas, dice, {0.2f, 0.2f, 0.06f}, {0.46f, 0.35f, 0.15f}, 0.045f);
    canvas.darken_hollows(0.4f);
    canvas.set_mean_color({0.215f, 0.195f, 0.065f});
}

void paint_forest_floor(Canvas& canvas, Dice& dice) {
    lay_soil(canvas, {0.06f, 0.04f, 0.022f}, 0.2f, 0.3f);
    strew(canvas, dice,
          {7000, Outline::stick, {0.015f, 0.035f}, 20, {0.2f, 0.1f, 0.04f}, {0.11f, 0.07f, 0.035f}, {0.2f, 0.55f}});
    strew(canvas, dice,
          {700,
           Outline::lobed,
           {0.03f, 0.055f},
           1.5f,
           {0.2f, 0.11f, 0.04f},
           {0.08f, 0.05f, 0.025f},
           {0.25f, 0.6f},
           0.2f,
           0.1f,
           0.75f});
    strew(canvas, dice,
          {700,
           Outline::pointed,
           {0.02f, 0.04f},
           1.4f,
           {0.24f, 0.16f, 0.06f},
           {0.1f, 0.06f, 0.03f},
           {0.25f, 0.6f},
           0.2f,
           0.1f,
           0.75f});
    strew(canvas, dice,
          {90,
           Outline::stick,
           {0.04f, 0.13f},
           22,
           {0.14f, 0.11f, 0.08f},
           {0.05f, 0.035f, 0.025f},
           {0.45f, 0.7f},
           0.1f,
           0.2f});
    strew(canvas, dice,
          {900, Outline::oval, {0.01f, 0.025f}, 1.6f, {0.05f, 0.11f, 0.02f}, {0.1f, 0.15f, 0.03f}, {0.5f, 0.9f}});
    canvas.darken_hollows(0.45f);
    canvas.set_mean_color({0.095f, 0.068f, 0.03f});
}

void paint_dirt(Canvas& canvas, Dice& dice) {
    lay_soil(canvas, {0.19f, 0.13f, 0.08f}, 0.42f, 0.4f);
    strew(canvas, dice,
          {5000,
           Outline::pebble,
           {0.004f, 0.026f},
           1.3f,
           {0.17f, 0.12f, 0.075f},
           {0.27f, 0.22f, 0.17f},
           {0.25f, 0.5f},
           0,
           0.5f});
    canvas.darken_hollows(0.6f);
    canvas.set_mean_color({0.17f, 0.12f, 0.075f});
}

void paint_gravel(Canvas& canvas, Dice& dice) {
    lay_soil(canvas, {0.17f, 0.14f, 0.11f}, 0.12f, 0.2f);
    strew(canvas, dice,
          {12000,
           Outline::pebble,
           {0.009f, 0.045f},
           1.35f,
           {0.22f, 0.225f, 0.23f},
           {0.38f, 0.33f, 0.27f},
           {0.08f, 0.35f},
           0.05f,
           0.6f,
           0.8f});
    canvas.darken_hollows(0.4f);
    canvas.set_mean_color({0.23f, 0.21f, 0.185f});
}

void paint_sand(Canvas& canvas, Dice& dice) {
    canvas.fill([&](vec2 point) {
        const float phase = 17 * point.y + 3 * point.x + 1.7f * tiled_noise(point, ivec2(4, 5), 2, 3);
        const float ripple = std::sin(2 * pi * phase + 0.5f * std::sin(2 * pi * phase));
        const float strength = 0.2f + 0.25f * tiled_noise(point, ivec2(6), 1, 4);
        const float grain = tiled_noise(point, ivec2(128), 2, 5, 1);
        return Texel{vec3(1 + 0.2f * grain + 0.15f * ripple * strength), 0.5f + ripple * strength + 0.05f * grain,
                     0.9f};
    });
    strew(canvas, dice, {900, Outline::pebble, {0.003f, 0.008f}, 1.2f, vec3(0.6f), vec3(1.2f), {0.3f, 0.5f}, 0, 0.15f});
    canvas.set_mean_color({0.46f, 0.37f, 0.24f});
}

/// Stone breaks along planes: each cell is a face with a slope of its own, and has smaller faces on it.
void paint_rock(Canvas& canvas) {
    canvas.fill([&](vec2 point) {
        const vec2 bent = point + 0.035f * vec2(tiled_noise(point, ivec2(8), 2, 6), tiled_noise(point, ivec2(8), 2, 7));
        const Cell slab = tiled_cell(bent, {5, 8}, 1), chip = tiled_cell(bent, {15, 23}, 2);
        const float grain = tiled_noise(point, ivec2(28), 4, 8, 0.8f), stain = tiled_noise(point, ivec2(6), 3, 9, 0.7f);
        const float crack = ramp(0.05f, 0, slab.edge) * ramp(-0.05f, 0.25f, stain);
        const float lichen = ramp(0.3f, 0.38f, 0.7f * grain - 0.8f * stain);
        vec3 color =
            vec3(1 + 0.55f * grain + 0.1f * slab.traits.z + 0.1f * chip.traits.z) + stain * vec3(0.45f, 0.36f, 0.2f);
        color = glm::mix(color, vec3(1.4f, 1.5f, 1.3f), 0.6f * lichen) * (1 - 0.55f * crack);
        const float faces =
            0.36f * glm::dot(slab.offset, vec2(slab.traits)) + 0.13f * glm::dot(chip.offset, vec2(chip.traits));
        return Texel{color, 0.55f + faces + 0.075f * grain - 0.1f * crack, 0.82f + 0.15f * lichen + 0.1f * grain};
    });
    canvas.darken_hollows(0.65f);
    canvas.set_mean_color({0.23f, 0.228f, 0.21f});
}

void paint_snow(Canvas& canvas) {
    canvas.fill([&](vec2 point) {
        const float drift = tiled_noise(point, ivec2(5, 8), 4, 10, 0.42f),
                    crust = tiled_noise(point, ivec2(128), 2, 11, 1);
        return Texel{vec3(1 + 0.04f * drift + 0.03f * crust), 0.5f + 0.6f * drift + 0.025f * crust,
                     0.65f + 0.3f * crust};
    });
    canvas.set_mean_color({0.82f, 0.84f, 0.87f});
}

/// Returns its relief.
float paint(Canvas& canvas, GroundType type) {
    Dice dice{uint(type)};
    switch (type) {
        case GroundType::grass:
            paint_grass(canvas, dice);
            return 0.006f;
        case GroundType::dry_grass:
            paint_dry_grass(canvas, dice);
            return 0.006f;
        case GroundType::forest_floor:
            paint_forest_floor(canvas, dice);
            return 0.008f;
        case GroundType::dirt:
            paint_dirt(canvas, dice);
            return 0.012f;
        case GroundType::gravel:
            paint_gravel(canvas, dice);
            return 0.016f;
        case GroundType::sand:
            paint_sand(canvas, dice);
            return 0.012f;
        case GroundType::rock:
            paint_rock(canvas);
            return 0.075f;
        case GroundType::snow:
            paint_snow(canvas);
            return 0.025f;
    }
    return 0;
}

}  // namespace

GroundTextures make_ground(GroundType type) {
    Canvas canvas{ivec2(ground_side)};
    const float relief = paint(canvas, type);
    return {canvas.color_texture(), canvas.normal_texture(relief), canvas.roughness_texture()};
}

}  // namespace oriel
