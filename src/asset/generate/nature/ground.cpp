// Each ground is drawn as a square some 2 m wide. Nothing in one is large or rare enough to be known again.
#include "asset/generate/nature/nature.h"
#include "asset/generate/nature/noise.h"
#include "asset/generate/nature/procedural_texture.h"
#include "asset/generate/nature/random.h"

namespace oriel {
namespace {

using namespace nature;

constexpr int ground_side = 512;

/// Many splats of one kind, lying anywhere and any way.
struct Litter {
    uint count;
    SplatShape shape;
    vec2 lengths;  // from and to; most are short
    float slenderness;
    vec3 color;
    vec3 other_color;
    vec2 heights;
    float rise = 0;
    float dome = 0;  // of the longest
    float roughness = 0.9f;
};

void strew(ProceduralTexture& texture, Random& random, const Litter& litter) {
    for (uint i = 0; i < litter.count; ++i) {
        const vec2 place = random.in_square();
        const float size = random.uniform(), length = glm::mix(litter.lengths.x, litter.lengths.y, size * size * size);
        const vec3 hue = glm::mix(litter.color, litter.other_color, random.uniform());
        texture.draw({.from = place,
                      .to = place + heading(random.angle()) * length,
                      .width = std::max(length / litter.slenderness * random.between(0.8f, 1.2f), 1.3f / ground_side),
                      .shape = litter.shape,
                      .base = {hue * random.between(0.75f, 1.25f), random.between(litter.heights.x, litter.heights.y),
                               litter.roughness},
                      .rise = litter.rise,
                      .dome = litter.dome * length / litter.lengths.y});
    }
}

void lay_soil(ProceduralTexture& texture, vec3 color, float height, float lumpiness) {
    texture.fill([&](vec2 point) {
        const float lumps = tiled_noise(point, ivec2(10), 5, 1, 0.68f), stain = tiled_noise(point, ivec2(7), 2, 2);
        return Texel{color * (1 + 0.45f * lumps + stain * vec3(0.3f, 0.24f, 0.15f)), height + lumpiness * lumps, 0.95f};
    });
}

/// Blades fan out from the middle of each tuft.
void sow_turf(ProceduralTexture& texture, Random& random, vec3 color, vec3 other_color, float length) {
    constexpr int rows = 39;  // one in each square of a grid, or bare patches would repeat
    for (int tuft = 0; tuft < rows * rows; ++tuft) {
        const vec2 middle = (vec2(ivec2(tuft % rows, tuft / rows)) + random.in_square()) / float(rows),
                   comb = random.in_disc();
        const float vigor = random.uniform(), hue = random.uniform();
        for (uint blade = 0; blade < 12; ++blade) {
            const vec2 outward = heading(random.angle()), foot = middle + random.in_disc() * 0.012f;
            texture.draw({.from = foot,
                          .to = foot + glm::normalize(outward * 1.1f + comb) * length * random.between(0.5f, 1.2f),
                          .width = 2.2f / ground_side,
                          .shape = SplatShape::blade,
                          .base = {glm::mix(color, other_color, 0.5f * hue + 0.5f * random.uniform()),
                                   0.15f + 0.25f * vigor + random.between(0, 0.2f), 0.8f},
                          .rise = 0.4f});
        }
    }
}

void paint_grass(ProceduralTexture& texture, Random& random) {
    lay_soil(texture, {0.09f, 0.11f, 0.03f}, 0.1f, 0.1f);
    sow_turf(texture, random, {0.07f, 0.15f, 0.025f}, {0.19f, 0.24f, 0.05f}, 0.035f);
    strew(texture, random,
          {700, SplatShape::blade, {0.02f, 0.05f}, 16, {0.3f, 0.27f, 0.1f}, {0.2f, 0.16f, 0.06f}, {0.3f, 0.7f}});
    strew(texture, random,
          {900, SplatShape::pebble, {0.006f, 0.013f}, 1.1f, {0.05f, 0.13f, 0.03f}, {0.1f, 0.2f, 0.05f}, {0.5f, 0.85f}});
    texture.darken_hollows(0.35f);
    texture.set_mean_color({0.105f, 0.15f, 0.028f});
}

void paint_dry_grass(ProceduralTexture& texture, Random& random) {
    lay_soil(texture, {0.16f, 0.11f, 0.06f}, 0.15f, 0.2f);
    sow_turf(texture, random, {0.2f, 0.2f, 0.06f}, {0.46f, 0.35f, 0.15f}, 0.045f);
    texture.darken_hollows(0.4f);
    texture.set_mean_color({0.215f, 0.195f, 0.065f});
}

void paint_forest_floor(ProceduralTexture& texture, Random& random) {
    lay_soil(texture, {0.06f, 0.04f, 0.022f}, 0.2f, 0.3f);
    strew(texture, random,
          {7000, SplatShape::stick, {0.015f, 0.035f}, 20, {0.2f, 0.1f, 0.04f}, {0.11f, 0.07f, 0.035f}, {0.2f, 0.55f}});
    strew(texture, random,
          {700,
           SplatShape::lobed,
           {0.03f, 0.055f},
           1.5f,
           {0.2f, 0.11f, 0.04f},
           {0.08f, 0.05f, 0.025f},
           {0.25f, 0.6f},
           0.2f,
           0.1f,
           0.75f});
    strew(texture, random,
          {700,
           SplatShape::pointed,
           {0.02f, 0.04f},
           1.4f,
           {0.24f, 0.16f, 0.06f},
           {0.1f, 0.06f, 0.03f},
           {0.25f, 0.6f},
           0.2f,
           0.1f,
           0.75f});
    strew(texture, random,
          {90,
           SplatShape::stick,
           {0.04f, 0.13f},
           22,
           {0.14f, 0.11f, 0.08f},
           {0.05f, 0.035f, 0.025f},
           {0.45f, 0.7f},
           0.1f,
           0.2f});
    strew(texture, random,
          {900, SplatShape::oval, {0.01f, 0.025f}, 1.6f, {0.05f, 0.11f, 0.02f}, {0.1f, 0.15f, 0.03f}, {0.5f, 0.9f}});
    texture.darken_hollows(0.45f);
    texture.set_mean_color({0.095f, 0.068f, 0.03f});
}

void paint_dirt(ProceduralTexture& texture, Random& random) {
    lay_soil(texture, {0.19f, 0.13f, 0.08f}, 0.42f, 0.4f);
    strew(texture, random,
          {5000,
           SplatShape::pebble,
           {0.004f, 0.026f},
           1.3f,
           {0.17f, 0.12f, 0.075f},
           {0.27f, 0.22f, 0.17f},
           {0.25f, 0.5f},
           0,
           0.5f});
    texture.darken_hollows(0.6f);
    texture.set_mean_color({0.17f, 0.12f, 0.075f});
}

void paint_gravel(ProceduralTexture& texture, Random& random) {
    lay_soil(texture, {0.17f, 0.14f, 0.11f}, 0.12f, 0.2f);
    strew(texture, random,
          {12000,
           SplatShape::pebble,
           {0.009f, 0.045f},
           1.35f,
           {0.22f, 0.225f, 0.23f},
           {0.38f, 0.33f, 0.27f},
           {0.08f, 0.35f},
           0.05f,
           0.6f,
           0.8f});
    texture.darken_hollows(0.4f);
    texture.set_mean_color({0.23f, 0.21f, 0.185f});
}

void paint_sand(ProceduralTexture& texture, Random& random) {
    texture.fill([&](vec2 point) {
        const float phase = 17 * point.y + 3 * point.x + 1.7f * tiled_noise(point, ivec2(4, 5), 2, 3);
        const float ripple = std::sin(2 * pi * phase + 0.5f * std::sin(2 * pi * phase));
        const float strength = 0.2f + 0.25f * tiled_noise(point, ivec2(6), 1, 4);
        const float grain = tiled_noise(point, ivec2(128), 2, 5, 1);
        return Texel{vec3(1 + 0.2f * grain + 0.15f * ripple * strength), 0.5f + ripple * strength + 0.05f * grain,
                     0.9f};
    });
    strew(texture, random,
          {900, SplatShape::pebble, {0.003f, 0.008f}, 1.2f, vec3(0.6f), vec3(1.2f), {0.3f, 0.5f}, 0, 0.15f});
    texture.set_mean_color({0.46f, 0.37f, 0.24f});
}

/// Stone breaks along planes: each cell is a face with a slope of its own, and has smaller faces on it.
void paint_rock(ProceduralTexture& texture) {
    texture.fill([&](vec2 point) {
        const vec2 bent = point + 0.035f * vec2(tiled_noise(point, ivec2(8), 2, 6), tiled_noise(point, ivec2(8), 2, 7));
        const WorleySample slab = tiled_worley(bent, {5, 8}, 1), chip = tiled_worley(bent, {15, 23}, 2);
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
    texture.darken_hollows(0.65f);
    texture.set_mean_color({0.23f, 0.228f, 0.21f});
}

void paint_snow(ProceduralTexture& texture) {
    texture.fill([&](vec2 point) {
        const float drift = tiled_noise(point, ivec2(5, 8), 4, 10, 0.42f),
                    crust = tiled_noise(point, ivec2(128), 2, 11, 1);
        return Texel{vec3(1 + 0.04f * drift + 0.03f * crust), 0.5f + 0.6f * drift + 0.025f * crust,
                     0.65f + 0.3f * crust};
    });
    texture.set_mean_color({0.82f, 0.84f, 0.87f});
}

/// Returns its relief.
float paint(ProceduralTexture& texture, GroundType type) {
    Random random{uint(type)};
    switch (type) {
        case GroundType::grass:
            paint_grass(texture, random);
            return 0.006f;
        case GroundType::dry_grass:
            paint_dry_grass(texture, random);
            return 0.006f;
        case GroundType::forest_floor:
            paint_forest_floor(texture, random);
            return 0.008f;
        case GroundType::dirt:
            paint_dirt(texture, random);
            return 0.012f;
        case GroundType::gravel:
            paint_gravel(texture, random);
            return 0.016f;
        case GroundType::sand:
            paint_sand(texture, random);
            return 0.012f;
        case GroundType::rock:
            paint_rock(texture);
            return 0.075f;
        case GroundType::snow:
            paint_snow(texture);
            return 0.025f;
    }
    return 0;
}

}  // namespace

GroundTextures make_ground(GroundType type) {
    ProceduralTexture texture{ivec2(ground_side)};
    const float relief = paint(texture, type);
    return {texture.color_texture(), texture.normal_texture(relief), texture.roughness_texture()};
}

}  // namespace oriel
