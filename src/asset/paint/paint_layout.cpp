#include "asset/paint/paint_layout.h"

#include <algorithm>

namespace oriel {
namespace {

static_assert(uint(Wrap::repeat) == wrap_repeat && uint(Wrap::clamp) == wrap_clamp);

constexpr uint no_source = ~0u;

void mark_islands(PaintLayout& layout, std::span<const std::shared_ptr<const PaintMesh>> meshes) {
    std::size_t outside = layout.sources.size();
    const auto mark = [&](const PaintTriangle& triangle, ivec2 first) {
        for (int place = 0; place < paint_block_side * paint_block_side; ++place) {
            const ivec2 texel = first + ivec2(place % paint_block_side, place / paint_block_side);
            const uint index = layout.index_of(texel);
            if (layout.sources[index] == index) continue;
            const float distance = surface_near(triangle, vec2(texel) + 0.5f).w;
            if (distance <= island_rim)
                layout.sources[index] = index | (distance > island_tolerance ? texel_is_outside : 0);
            outside -= distance <= island_tolerance;
        }
    };
    for (const std::shared_ptr<const PaintMesh>& mesh : meshes) {
        for (const PaintTriangle& triangle : mesh->triangles()) {
            for_each_block(
                triangle, [&](const vec3&, float) { return outside > 0; }, [&](ivec2 first) { mark(triangle, first); });
        }
    }
}

/// Two sweeps hand the nearest source on from neighbour to neighbour, after Danielsson 1980, "Euclidean distance
/// mapping".
void spread_sources(PaintLayout& layout) {
    const ivec2 size = layout.size;
    std::vector<uint>& sources = layout.sources;
    const auto offer = [&](ivec2 texel, ivec2 step) {
        const ivec2 neighbour = texel + step;
        if (uint(neighbour.x) >= uint(size.x) || uint(neighbour.y) >= uint(size.y)) return;
        const auto squared_distance = [&](uint source) {
            const auto index = int(source & ~texel_is_outside);
            const ivec2 offset = ivec2(index % size.x, index / size.x) - texel;
            return offset.x * offset.x + offset.y * offset.y;
        };
        const auto index = uint(texel.y * size.x + texel.x);
        uint& own = sources[index];
        const uint offered = sources[neighbour.y * size.x + neighbour.x];
        if (own == index || offered == no_source || offered == own) return;
        if (own == no_source || squared_distance(offered) < squared_distance(own)) own = offered | texel_is_outside;
    };
    for (const int way : {1, -1}) {
        for (int y = way > 0 ? 0 : size.y - 1; y >= 0 && y < size.y; y += way) {
            for (int x = 0; x < size.x; ++x) {
                offer({x, y}, {0, -way});
                offer({x, y}, {-1, 0});
            }
            for (int x = size.x - 1; x >= 0; --x) offer({x, y}, {1, 0});
        }
    }
}

}  // namespace

PaintLayout::PaintLayout(ivec2 size, const Sampler& sampler, std::span<const std::shared_ptr<const PaintMesh>> meshes)
    : size(size),
      wrap(uint(sampler.wrap_u), uint(sampler.wrap_v)),
      sources(std::size_t(size.x) * size.y, no_source),
      fed_tiles(std::size_t(tile_counts().x) * tile_counts().y) {
    mark_islands(*this, meshes);
    spread_sources(*this);
    for (uint index = 0; index < sources.size(); ++index) {
        std::vector<uint>& fed = fed_tiles[tile_of(sources[index] & ~texel_is_outside)];
        if (const uint tile = tile_of(index); fed.empty() || fed.back() != tile) fed.push_back(tile);
    }
    for (std::vector<uint>& fed : fed_tiles) {
        std::ranges::sort(fed);
        fed = std::vector(fed.begin(), std::unique(fed.begin(), fed.end()));
    }
}

}  // namespace oriel
