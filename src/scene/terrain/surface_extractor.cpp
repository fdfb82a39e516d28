#include "scene/terrain/surface_extractor.h"

#include <cstring>
#include <span>
#include <utility>

namespace oriel::scene {
namespace {

std::shared_ptr<const TextureData> texture_of(const Grid<uint>& texels) {
    const ivec2 size = texels.size();
    auto texture = std::make_shared<TextureData>(TextureData{{.size = size}});
    texture->paintable = true;
    std::vector<std::uint8_t>& bytes = texture->levels.emplace_back(sizeof(uint) * size.x * size.y);
    for (int index = 0; index < size.x * size.y; ++index) {
        const uint texel = texels.at({index % size.x, index / size.x});
        std::memcpy(&bytes[index * sizeof(uint)], &texel, sizeof(uint));
    }
    return texture;
}

}  // namespace

bool SurfaceExtractor::follow(const TerrainData& terrain, std::vector<Command>& commands) {
    TerrainSurface next{terrain.size, terrain.layers, surface_ ? surface_->weights : decltype(next.weights){}};
    next.weights.resize(terrain.weights.size());
    stroke_counts_.resize(terrain.weights.size());
    for (std::size_t index = 0; index < terrain.weights.size(); ++index) {
        const PaintMap* map = terrain.weights[index].get();
        if (map == nullptr) {
            next.weights[index].reset();
            continue;
        }
        const std::uint64_t missed = map->stroke_count - std::exchange(stroke_counts_[index], map->stroke_count);
        if (!next.weights[index] || missed > map->latest.size()) {
            next.weights[index] = texture_of(map->texels);
            continue;
        }
        for (const Stroke& stroke : std::span(map->latest).last(missed)) {
            commands.emplace_back(command::PaintTexture{next.weights[index], stroke});
        }
    }
    if (surface_ && next.size == surface_->size && next.layers == surface_->layers && next.weights == surface_->weights)
        return false;
    surface_ = std::make_shared<const TerrainSurface>(std::move(next));
    return true;
}

}  // namespace oriel::scene
