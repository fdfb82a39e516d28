#include "asset/terrain/brush.h"

#include <cmath>

#include "base/error.h"

namespace oriel {
namespace {

constexpr double hardest = 0.99;

/// Moves each height under the brush toward `goal(sample, height)`. It fades as a stroke of paint does.
template <class Goal>
void sculpt(TerrainData& terrain, const TerrainBrush& brush, const Goal& goal) {
    const dvec2 spacing = terrain.spacing();
    const dvec2 center = (brush.center + terrain.size / 2.0) / spacing;
    const dvec2 radius = brush.radius / spacing;
    const auto bounded = [&](const dvec2& place) {
        return ivec2(glm::clamp(place, dvec2(-1), dvec2(terrain.heights.size())));
    };
    const double rim = 1 - std::pow(std::min(brush.hardness, hardest), 2);
    terrain.heights.change(
        {bounded(glm::ceil(center - radius)), bounded(glm::floor(center + radius))}, [&](ivec2 sample, float height) {
            const dvec2 offset = (dvec2(sample) - center) / radius;
            const float weight = ease(float((1 - glm::dot(offset, offset)) / rim)) * float(brush.strength);
            if (weight > 0) height = glm::mix(height, goal(sample, height), weight);
            terrain.height_range = {std::min(terrain.height_range.x, height), std::max(terrain.height_range.y, height)};
            return height;
        });
}

void paint_map(std::shared_ptr<const PaintMap>& map, const dvec2& size, const TerrainBrush& brush, uint target,
               uint channels) {
    const dvec2 steps_per_metre = dvec2((map->texels.size() - 1) * stroke_steps_per_texel) / size;
    const dvec2 center = (brush.center + size / 2.0) * steps_per_metre;
    const dvec2 radius = brush.radius * steps_per_metre;
    constexpr double most_steps = 1 << 29;
    if (glm::any(glm::greaterThan(glm::abs(center) + radius, dvec2(most_steps)))) {
        fail("the brush reaches too far past the terrain, whose size is {:g} by {:g} m", size.x, size.y);
    }
    auto painted = std::make_shared<PaintMap>(*map);
    painted->paint({.center = glm::round(center),
                    .radius = glm::max(glm::round(radius), 1.0),
                    .core = uint(std::pow(std::min(brush.hardness, hardest), 2) * stroke_unit),
                    .strength = uint(std::lround(brush.strength * stroke_unit)),
                    .target = target,
                    .channels = channels});
    map = std::move(painted);
}

}  // namespace

void raise(TerrainData& terrain, const TerrainBrush& brush, float metres) {
    sculpt(terrain, brush, [&](ivec2, float height) { return height + metres; });
}

void flatten(TerrainData& terrain, const TerrainBrush& brush, float height) {
    sculpt(terrain, brush, [&](ivec2, float) { return height; });
}

void smooth(TerrainData& terrain, const TerrainBrush& brush) {
    const Heights before = terrain.heights;
    sculpt(terrain, brush, [&](ivec2 sample, float) {
        float sum = 0;
        for (int index = 0; index < 9; ++index) sum += before.at(sample + ivec2(index % 3, index / 3) - 1);
        return sum / 9;
    });
}

void paint(TerrainData& terrain, std::string_view name, const TerrainBrush& brush, float value, ivec2 map_size) {
    const auto level = uint(std::lround(value * 255));
    if (const auto mask = terrain.masks.find(name); mask != terrain.masks.end()) {
        return paint_map(mask->second, terrain.size, brush, level, 0xff);
    }
    const auto found = std::ranges::find(*terrain.layers, name, &TerrainLayer::name);
    if (found == terrain.layers->end()) refuse_paint_name(terrain, name);
    const auto layer = uint(found - terrain.layers->begin());
    const uint shift = layer % layers_per_map * 8;
    for (uint index = 0; index < terrain.weights.size(); ++index) {
        std::shared_ptr<const PaintMap>& map = terrain.weights[index];
        const bool is_own = index == layer / layers_per_map;
        if (is_own && !map) map = std::make_shared<PaintMap>(Grid<uint>(map_size));
        if (is_own) paint_map(map, terrain.size, brush, level << shift, level == 0 ? 0xffu << shift : ~0u);
        if (!is_own && map && level != 0) paint_map(map, terrain.size, brush, 0, ~0u);
    }
}

}  // namespace oriel
