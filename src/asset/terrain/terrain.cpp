#include "asset/terrain/terrain.h"

#include <atomic>
#include <cmath>
#include <glm/packing.hpp>
#include <ranges>

#include "asset/terrain/sampler.h"
#include "base/error.h"
#include "base/spelling.h"

namespace oriel {
namespace {

vec4 painted_at(const PaintMap& map, const dvec2& point, const dvec2& size) {
    return GridSquare(point, size, map.texels.size()).blend([&](ivec2 texel) {
        return glm::unpackUnorm4x8(map.texels.at(texel));
    });
}

/// `reach` is how many samples away a change is felt.
void add_areas(std::vector<Area>& areas, const std::vector<GridRange>& ranges, ivec2 samples, const dvec2& size,
               int reach) {
    const auto point = [&](ivec2 sample) { return (dvec2(sample) / dvec2(samples - 1) - 0.5) * size; };
    for (const GridRange& range : ranges) areas.push_back({point(range.first - reach), point(range.last + reach)});
}

void add_areas(std::vector<Area>& areas, const PaintMap* before, const PaintMap* now, const dvec2& size) {
    if (before == now) return;
    const Grid<uint> blank((now != nullptr ? now : before)->texels.size());
    const Grid<uint>& first = before != nullptr ? before->texels : blank;
    const Grid<uint>& second = now != nullptr ? now->texels : blank;
    if (first.size() != second.size()) return areas.push_back({size / -2.0, size / 2.0});
    add_areas(areas, second.differences(first), second.size(), size, 1);
}

}  // namespace

PaintMap::PaintMap(Grid<uint> first_texels) : texels(std::move(first_texels)) {
    static std::atomic<std::uint64_t> maps_made = 0;
    stroke_count = ++maps_made << 32;
}

void PaintMap::paint(const Stroke& stroke) {
    texels.change(reach_of(stroke),
                  [&](ivec2 texel, uint value) { return paint_texel(stroke, texel.x, texel.y, value); });
    if (latest.size() == most_remembered) latest.erase(latest.begin());
    latest.push_back(stroke);
    ++stroke_count;
}

GridRange reach_of(const Stroke& stroke) {
    return {(stroke.center - stroke.radius) / stroke_steps_per_texel,
            (stroke.center + stroke.radius) / stroke_steps_per_texel};
}

float TerrainData::height_at(const dvec2& point) const {
    const TerrainSampler sampler(*this);
    return sampler.height(sampler.locate(point));
}

vec3 TerrainData::normal_of(ivec2 sample, int stride) const {
    sample = glm::clamp(sample, ivec2(0), heights.size() - 1);
    const ivec2 low = glm::max(sample - stride, 0);
    const ivec2 high = glm::min(sample + stride, heights.size() - 1);
    const auto height = [&](int x, int z) { return stride > 1 ? heights.sparse_at({x, z}) : heights.at({x, z}); };
    const vec2 rise(height(high.x, sample.y) - height(low.x, sample.y),
                    height(sample.x, high.y) - height(sample.x, low.y));
    const vec2 slope = rise / (vec2(high - low) * vec2(spacing()));
    return glm::normalize(vec3(-slope.x, 1, -slope.y));
}

vec3 TerrainData::normal_at(const dvec2& point) const {
    const TerrainSampler sampler(*this);
    return sampler.normal(sampler.locate(point));
}

// As terrain_surface in render/material/terrain.glsl.
std::array<float, max_terrain_layers> TerrainData::weights_at(const dvec2& point) const {
    std::array<float, max_terrain_layers> shares{};
    float painted = 0;
    for (uint map = 0; map < weights.size(); ++map) {
        if (!weights[map]) continue;
        const vec4 texel = painted_at(*weights[map], point, size);
        for (uint part = 0; part < layers_per_map; ++part)
            painted += shares[map * layers_per_map + part] = texel[int(part)];
    }
    const TerrainSampler sampler(*this);
    const TerrainSampler::Point located = sampler.locate(point);
    const float height = sampler.height(located);
    const float slope = std::acos(std::min(sampler.blended_normal(located).y, 1.0f));
    float left = std::max(1 - painted, 0.0f);
    for (auto layer = uint(layers->size()); layer-- > 0;) {
        const LayerRule& rule = (*layers)[layer].rule;
        const float taken = layer == 0 || left == 0
                                ? left
                                : left * layer_cover(rule, layer, float(point.x), height, float(point.y), slope);
        shares[layer] = shares[layer] / std::max(painted, 1.0f) + taken;
        left -= taken;
    }
    return shares;
}

vec3 TerrainData::color_at(const dvec2& point) const {
    const std::array<float, max_terrain_layers> shares = weights_at(point);
    vec3 color(0);
    for (std::size_t layer = 0; layer < layers->size(); ++layer) color += (*layers)[layer].mean_color * shares[layer];
    return color;
}

std::optional<float> TerrainData::paint_at(std::string_view name, const dvec2& point) const {
    if (const auto mask = masks.find(name); mask != masks.end()) return painted_at(*mask->second, point, size).r;
    const auto layer = std::ranges::find(*layers, name, &TerrainLayer::name);
    if (layer == layers->end()) return std::nullopt;
    return weights_at(point)[layer - layers->begin()];
}

void refuse_paint_name(const TerrainData& terrain, std::string_view name) {
    std::vector<std::string> names;
    for (const TerrainLayer& layer : *terrain.layers) names.push_back(layer.name);
    for (const auto& [other, mask] : terrain.masks) names.push_back(other);
    fail("the terrain has no layer or mask \"{:.100}\"; {}", name, suggest(name, names));
}

std::vector<Area> changed_areas(const TerrainData& before, const TerrainData& now) {
    if (before.size != now.size || before.heights.size() != now.heights.size() || before.layers != now.layers ||
        !std::ranges::equal(std::views::keys(before.masks), std::views::keys(now.masks))) {
        const dvec2 half = glm::max(before.size, now.size) / 2.0;
        return {{-half, half}};
    }
    std::vector<Area> areas;
    add_areas(areas, now.heights.differences(before.heights), now.heights.size(), now.size, 2);
    for (std::size_t map = 0; map < now.weights.size(); ++map) {
        add_areas(areas, before.weights[map].get(), now.weights[map].get(), now.size);
    }
    for (const auto& [name, mask] : now.masks) add_areas(areas, before.masks.at(name).get(), mask.get(), now.size);
    return areas;
}

}  // namespace oriel
