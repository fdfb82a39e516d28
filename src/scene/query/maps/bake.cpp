#include "scene/query/maps/bake.h"

#include <algorithm>

#include "base/parallel.h"

namespace oriel::scene {
namespace {

constexpr uint tile_side = 128;

/// Some texels, with a border of one.
struct Tile {
    Surfaces surfaces;
    std::size_t stride = 0;
    dvec2 step{1};
};

Tile query_tile(const GroundSnapshot& ground, const Band& band, const dvec2& corner, const dvec2& step, uvec2 first,
                uvec2 size) {
    std::vector<double> x;
    std::vector<double> z;
    for (uint row = 0; row < size.y + 2; ++row) {
        for (uint column = 0; column < size.x + 2; ++column) {
            x.push_back(corner.x + (first.x + column - 0.5) * step.x);
            z.push_back(corner.y + (first.y + row - 0.5) * step.y);
        }
    }
    return {query_heights(ground.terrains, ground.meshes, {x, z, band, true}), size.x + std::size_t{2}, step};
}

vec2 contour(const Tile& tile, std::size_t point) {
    const Surfaces& all = tile.surfaces;
    return contour_at({all, point},
                      {{{all, point - 1}, {all, point + 1}, {all, point - tile.stride}, {all, point + tile.stride}}},
                      tile.step);
}

template <int Channels>
void store(std::vector<float>& map, std::size_t texel, const glm::vec<Channels, float>& value) {
    for (int channel = 0; channel < Channels; ++channel) map[texel * Channels + channel] = value[channel];
}

}  // namespace

SurfaceMaps bake_maps(const GroundSnapshot& ground, const Area& area, uvec2 size, const Band& band, double base) {
    const std::size_t count = std::size_t{size.x} * size.y;
    SurfaceMaps maps{{size.x, size.y},
                     std::vector(count, std::numeric_limits<float>::quiet_NaN()),
                     std::vector<float>(count * 3),
                     std::vector<float>(count * 2),
                     std::vector<float>(count * 4)};
    const uvec2 tiles = divide_up(size, uvec2(tile_side));
    parallel_for(std::size_t{tiles.x} * tiles.y, [&](std::size_t index) {
        const uvec2 first = uvec2(index % tiles.x, index / tiles.x) * tile_side;
        const uvec2 extent = glm::min(size - first, tile_side);
        const Tile tile = query_tile(ground, band, area.min, (area.max - area.min) / dvec2(size), first, extent);
        for (uint row = 0; row < extent.y; ++row) {
            for (uint column = 0; column < extent.x; ++column) {
                const std::size_t point = (row + 1) * tile.stride + column + 1;
                if (!tile.surfaces.found(point)) continue;
                const std::size_t texel = std::size_t{first.y + row} * size.x + first.x + column;
                maps.height[texel] = float(tile.surfaces.heights[point] - base);
                store(maps.normal, texel, tile.surfaces.normals[point]);
                store(maps.contour, texel, contour(tile, point));
                store(maps.color, texel, vec4(tile.surfaces.colors[point], 1));
            }
        }
    });
    return maps;
}

}  // namespace oriel::scene
