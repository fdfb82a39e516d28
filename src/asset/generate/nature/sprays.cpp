// The twigs, leaves and needles that cards show.
#include <algorithm>
#include <cmath>

#include "asset/generate/nature/materials.h"
#include "asset/generate/nature/noise.h"
#include "asset/generate/nature/random.h"

namespace oriel::nature {
namespace {

constexpr int side = 512;

/// Lengths are in widths of the texture, and angles in radians.
struct Spray {
    uint forks;  // how many times twigs branch
    float twig_spacing;
    float twig_angle;
    SplatShape shape;
    float leaf_length;
    float leaf_width;
    float leaf_spacing;
    vec2 leaf_angles;
    float leafy_length;  // back from the end of each twig
    vec3 color;          // what it reflects and lets through together
    vec3 young_color;
};

Spray spray_of(NatureType type) {
    switch (type) {
        case NatureType::birch:
            return {2,
                    0.125f,
                    0.6f,
                    SplatShape::pointed,
                    0.074f,
                    0.055f,
                    0.052f,
                    {0.4f, 1.3f},
                    0.8f,
                    {0.16f, 0.28f, 0.055f},
                    {0.3f, 0.39f, 0.09f}};
        case NatureType::pine:
            return {2,
                    0.15f,
                    0.65f,
                    SplatShape::blade,
                    0.085f,
                    0.0058f,
                    0.003f,
                    {0.15f, 1.15f},
                    0.24f,
                    {0.06f, 0.125f, 0.045f},
                    {0.14f, 0.21f, 0.06f}};
        case NatureType::spruce:
            return {2,
                    0.075f,
                    0.8f,
                    SplatShape::blade,
                    0.024f,
                    0.005f,
                    0.003f,
                    {0.4f, 1.1f},
                    1.2f,
                    {0.055f, 0.105f, 0.05f},
                    {0.12f, 0.19f, 0.07f}};
        case NatureType::bush:
            return {1,
                    0.22f,
                    0.7f,
                    SplatShape::oval,
                    0.125f,
                    0.072f,
                    0.055f,
                    {0.5f, 1.2f},
                    0.9f,
                    {0.1f, 0.21f, 0.05f},
                    {0.24f, 0.35f, 0.08f}};
        case NatureType::vine:
            return {1,
                    0.2f,
                    0.6f,
                    SplatShape::pointed,
                    0.16f,
                    0.15f,
                    0.075f,
                    {0.4f, 1.3f},
                    1.3f,
                    {0.06f, 0.16f, 0.035f},
                    {0.17f, 0.3f, 0.055f}};
        default:
            return {2,
                    0.16f,
                    0.8f,
                    SplatShape::lobed,
                    0.095f,
                    0.068f,
                    0.036f,
                    {0.3f, 1.3f},
                    0.3f,
                    {0.11f, 0.2f, 0.05f},
                    {0.23f, 0.32f, 0.075f}};
    }
}

/// How far one can go from a point before a card's edge would cut it.
float room_from(vec2 point, vec2 direction, float margin) {
    const vec2 walls = glm::mix(point - margin, 1 - margin - point, glm::greaterThan(direction, vec2(0)));
    const vec2 ways = walls / glm::max(glm::abs(direction), 1e-4f);
    return std::min(ways.x, ways.y);
}

class SprayPainter {
public:
    SprayPainter(ProceduralTexture& texture, NatureType type)
        : texture_(texture), spray_(spray_of(type)), random_(uint(type)) {}

    void twig(vec2 foot, float angle, float length, uint depth) {
        length = std::min(length, room_from(foot, heading(angle), spray_.leaf_length * 0.8f));
        if (length < spray_.leaf_length * 0.5f) return;
        const float curl = random_.around(depth == 0 ? 0.06f : 0.25f);
        const auto at = [&](float way) { return foot + heading(angle + curl * (way / length - 1)) * way; };
        constexpr int pieces = 8;
        for (int i = 0; i < pieces; ++i) {
            const float way = length * float(i) / pieces;
            texture_.draw({at(way),
                           at(way + length * 1.05f / pieces),
                           0.003f + 0.007f * (length - way),
                           SplatShape::stick,
                           {{0.09f, 0.06f, 0.035f}, 0.3f}});
        }
        const vec2 tilt = random_.in_disc() * 0.35f;
        float turn = random_.uniform() < 0.5f ? 1 : -1;
        for (int i = 0; float(i) * spray_.leaf_spacing < std::min(length, spray_.leafy_length); ++i, turn = -turn) {
            const float back = float(i) * spray_.leaf_spacing;
            const float spread = random_.between(spray_.leaf_angles.x, spray_.leaf_angles.y) * (i == 0 ? 0.2f : 1);
            leaf(at(length - back), angle + turn * spread, ramp(0.12f, 0, back), tilt);
        }
        if (depth == spray_.forks) return;
        const float spacing = spray_.twig_spacing * (depth == 0 ? 0.6f : 0.65f);
        for (int i = 1; (float(i) + 0.8f) * spacing < length; ++i, turn = -turn) {
            const float way = (float(i) + random_.around(0.3f)) * spacing;
            twig(at(way), angle + turn * spray_.twig_angle * random_.between(0.8f, 1.15f),
                 (length - way) * random_.between(0.55f, 1) * (depth == 0 ? 0.75f : 0.45f), depth + 1);
        }
    }

private:
    void leaf(vec2 foot, float angle, float youth, vec2 twig_tilt) {
        const float size = random_.between(0.7f, 1.15f), width = spray_.leaf_width * size * random_.between(0.7f, 1);
        const vec2 tip = foot + heading(angle) * spray_.leaf_length * size;
        const vec2 middle = (foot + tip) / 2.0f;
        const auto is_inside = [](vec2 point, float margin) {
            return std::max(std::abs(point.x - 0.5f), std::abs(point.y - 0.5f)) < 0.495f - margin;
        };
        if (!is_inside(tip, 0) || !is_inside(middle, width / 2)) return;
        const float height = random_.between(0.2f, 1);
        const vec3 color = glm::mix(spray_.color, spray_.young_color, 0.55f * youth + 0.45f * random_.uniform());
        texture_.draw({foot,
                       tip,
                       width,
                       spray_.shape,
                       {.color = color * (0.42f + 0.8f * height),
                        .height = height,
                        .tilt = twig_tilt + random_.in_disc() * 0.5f}});
    }

    ProceduralTexture& texture_;
    Spray spray_;
    Random random_;
};

/// A row of leaflets on each side of a rib, each leaflet being such a row itself.
void paint_frond(ProceduralTexture& texture) {
    Random random(0);
    texture.draw({{0.5f, 0.005f}, {0.5f, 0.98f}, 0.014f, SplatShape::blade, {{0.16f, 0.17f, 0.04f}, 1}});
    constexpr int rows = 18, lobes = 12;
    for (int i = 0; i < 2 * rows; ++i) {
        const float share = float(i) / (2 * rows), turn = i % 2 == 0 ? 1 : -1;
        const vec2 foot(0.5f, 0.14f + 0.83f * share * (1.3f - 0.3f * share));
        const float length = 0.46f * std::min(0.65f + 1.7f * share, 1.3f * (1.03f - share)) * random.between(0.92f, 1);
        const vec2 reach = vec2(turn, 0.14f + 0.2f * share) * length;
        const Texel base{.color = glm::mix(vec3(0.1f, 0.24f, 0.035f), vec3(0.23f, 0.38f, 0.06f),
                                           0.6f * share + 0.4f * random.uniform()),
                         .height = 0.5f,
                         .tilt = random.in_disc() * 0.3f};
        texture.draw({foot, foot + reach, 0.01f, SplatShape::blade, base});
        for (int lobe = 0; lobe < 2 * lobes; ++lobe) {
            const float way = float(lobe) / (2 * lobes), size = 0.028f * (1.1f - way * way) * (1 - 0.5f * share);
            const vec2 start = foot + reach * way;
            texture.draw({start, start + vec2(0.5f * turn, lobe % 2 == 0 ? 1.1f : -0.9f) * size, length * 0.06f,
                          SplatShape::pebble, base});
        }
    }
}

}  // namespace

ProceduralTexture paint_spray(NatureType type) {
    ProceduralTexture texture{ivec2(side)};
    if (type == NatureType::fern) {
        paint_frond(texture);
    } else {
        SprayPainter(texture, type).twig(vec2(0.012f), pi / 4, 1.35f, 0);
    }
    return texture;
}

}  // namespace oriel::nature
