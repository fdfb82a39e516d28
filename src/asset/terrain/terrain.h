// A terrain at one moment. Nothing changes one that has been shared: an edit makes a copy, which is cheap.
#pragma once

#include <map>

#include "asset/model/material.h"
#include "asset/terrain/grid.h"
#include "asset/terrain/terrain_data.h"

namespace oriel {

/// A rectangle of the XZ plane.
struct Area {
    dvec2 min{0};
    dvec2 max{0};

    bool touches(const Area& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

struct TerrainLayer {
    std::string name;
    LayerRule rule{};
    vec3 color{1};
    float roughness = 1;
    float normal_scale = 1;
    float tile_size = 2;                               // metres
    float variation = 0.3f;                            // of its brightness, over many tiles
    std::shared_ptr<const TextureData> color_texture;  // each may be null
    std::shared_ptr<const TextureData> normal_texture;
    std::shared_ptr<const TextureData> roughness_texture;
    vec3 mean_color{1};  // with its texture
};

/// RGBA texels over a whole terrain, with the outer ones on its rim.
struct PaintMap {
    static constexpr std::size_t most_remembered = 256;

    explicit PaintMap(Grid<uint> first_texels);

    Grid<uint> texels;
    std::uint64_t stroke_count = 0;  // from a start that no other map's count reaches
    std::vector<Stroke> latest;      // of those, so that a copy on a GPU can catch up

    void paint(const Stroke& stroke);
};

/// The texels that it may change.
GridRange reach_of(const Stroke& stroke);

/// The height within a square that is cut from its first corner to its last. `beside` is the third corner of the
/// triangle that holds the place.
inline float on_square(float first, float beside, float last, vec2 place) {
    return first + (beside - first) * std::max(place.x, place.y) + (last - beside) * std::min(place.x, place.y);
}

/// Its origin is the middle of its area. Row 0 of each grid lies at the lowest Z.
struct TerrainData {
    dvec2 size{1};
    Grid<float> heights;                                      // at least 2x2
    vec2 height_range{0};                                     // holds them all
    std::shared_ptr<const std::vector<TerrainLayer>> layers;  // at least one
    std::vector<std::shared_ptr<const PaintMap>> weights;     // of `layers_per_map` layers each; null until painted
    std::map<std::string, std::shared_ptr<const PaintMap>, std::less<>> masks;  // in red

    dvec2 spacing() const { return size / dvec2(heights.size() - 1); }
    bool contains(const dvec2& point) const {
        return std::abs(point.x) <= size.x / 2 && std::abs(point.y) <= size.y / 2;
    }

    /// On the triangles of the finest level. Each square is cut from its first corner to its last.
    float height_at(const dvec2& point) const;
    /// Smooth, as it is shaded.
    vec3 normal_at(const dvec2& point) const;
    /// At a sample, from those `stride` away.
    vec3 normal_of(ivec2 sample, int stride = 1) const;
    /// The share of each layer, by rules and paint. They sum to 1.
    std::array<float, max_terrain_layers> weights_at(const dvec2& point) const;
    /// The mean colours of the layers, by those shares.
    vec3 color_at(const dvec2& point) const;
    /// From 0 to 1: a mask, or the share of a layer. Nothing if neither has the name.
    std::optional<float> paint_at(std::string_view name, const dvec2& point) const;
};

/// Says that no layer or mask has the name, and suggests one.
[[noreturn]] void refuse_paint_name(const TerrainData& terrain, std::string_view name);

/// Where any of a terrain's queries may now answer otherwise.
std::vector<Area> changed_areas(const TerrainData& before, const TerrainData& now);

/// What the chunks of a terrain are shaded with.
struct TerrainSurface {
    dvec2 size{1};
    std::shared_ptr<const std::vector<TerrainLayer>> layers;
    std::vector<std::shared_ptr<const TextureData>> weights;  // paintable, or null
};

}  // namespace oriel
