#include <cmath>

#include "asset/generate/nature/materials.h"
#include "asset/generate/nature/noise.h"

namespace oriel::nature {
namespace {

vec2 roughened(vec2 point) {
    return point + vec2(0.035f * tiled_noise(point, {6, 12}, 3, 1), 0.015f * tiled_noise(point, {10, 10}, 2, 2));
}

/// Plates with furrows between them, which are long in an oak, broad in a pine and mere scales in a spruce.
Texel plated(vec2 point, ivec2 plates, float furrow, vec3 color, vec3 inner_color) {
    const WorleySample plate = tiled_worley(roughened(point), plates, 3);
    const float grain = tiled_noise(point, {24, 30}, 4, 4, 0.75f), top = ramp(0, furrow, plate.edge);
    const float algae = ramp(0.05f, 0.45f, tiled_noise(point, {3, 4}, 3, 5));
    const vec3 outer =
        color * (1 + 0.18f * plate.traits.x + 0.6f * grain) * glm::mix(vec3(1), vec3(0.85f, 1.08f, 0.8f), algae);
    return {glm::mix(inner_color, outer, top), 0.1f + top * (0.6f + 0.15f * plate.traits.y) + 0.2f * grain};
}

/// Pale and papery, with thin dashes around the trunk and black scars.
Texel papery(vec2 point) {
    const float grain = tiled_noise(point, {12, 60}, 3, 6, 0.7f);
    const float dash = ramp(0.27f, 0.36f, tiled_noise(point, {7, 110}, 1, 7));
    const float scar = ramp(0.22f, 0.3f, tiled_noise(point, {3, 11}, 4, 8, 0.6f) + 0.15f * grain);
    const vec3 paper = vec3(0.62f, 0.59f, 0.53f) * (1 + 0.3f * grain);
    return {glm::mix(glm::mix(paper, vec3(0.16f, 0.12f, 0.09f), dash), vec3(0.04f, 0.035f, 0.03f), scar),
            0.6f + grain * (0.06f + 0.3f * scar) - 0.15f * scar};
}

Texel bark_at(NatureType type, vec2 point) {
    if (type == NatureType::birch) return papery(point);
    if (type == NatureType::pine) return plated(point, {9, 7}, 0.25f, {0.36f, 0.21f, 0.12f}, {0.08f, 0.045f, 0.03f});
    if (type == NatureType::spruce)
        return plated(point, {16, 26}, 0.3f, {0.17f, 0.125f, 0.095f}, {0.07f, 0.045f, 0.035f});
    return plated(point, {14, 5}, 0.5f, {0.2f, 0.16f, 0.115f}, {0.045f, 0.033f, 0.024f});
}

}  // namespace

ProceduralTexture paint_bark(NatureType type) {
    ProceduralTexture texture({256, 512});
    texture.fill([&](vec2 point) { return bark_at(type, point); });
    return texture;
}

}  // namespace oriel::nature
