// A snapshot of a terrain. A shared one is never changed: an edit makes a copy, which is cheap.
#pragma once

#include <map>

#include "asset/model/material.h"
#include "asset/terrain/heights.h"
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
    float variation = 0.3f;                            // how much the brightness varies over many tiles
    std::shared_ptr<const TextureData> color_texture;  // each of the three textures may be null
    std::shared_ptr<const TextureData> normal_texture;
    std::shared_ptr<const TextureData> roughness_texture;
    vec3 mean_color{1};  // the mean of `color` times the colour texture
};

/// A map of painted weights or masks. Its RGBA texels span the whole terrain, with the outer ones centred on the
/// border.
struct PaintMap {
    static constexpr std::size_t most_remembered = 256;

    explicit PaintMap(Grid<uint> first_texels);

    Grid<uint> texels;
    std::uint64_t stroke_count = 0;  // counts strokes, from a start that no other map's count reaches
    std::vector<Stroke> latest;      // the latest strokes, which a copy on a GPU replays to catch up

    void paint(const Stroke& stroke);
};

/// Returns the texels that a stroke may change.
GridRange reach_of(const Stroke& stroke);

/// Interpolates the height in a grid square, whose diagonal runs from the corner `first` to `last`. `beside` is the
/// height at the third corner of the triangle that holds `place`.
inline float on_square(float first, float beside, float last, vec2 place) {
    return first + (beside - first) * std::max(place.x, place.y) + (last - beside) * std::min(place.x, place.y);
}

/// The heights, layers and paint of a terrain. Its origin is at its centre, and row 0 of each grid lies at the lowest
/// Z.
struct TerrainData {
    dvec2 size{1};
    Heights heights;                                          // at least 2x2
    vec2 height_range{0};                                     // a range that holds all the heights
    std::shared_ptr<const std::vector<TerrainLayer>> layers;  // at least one
    std::vector<std::shared_ptr<const PaintMap>> weights;     // `layers_per_map` layers in each; null until painted
    std::map<std::string, std::shared_ptr<const PaintMap>, std::less<>> masks;  // in the red channel

    dvec2 spacing() const { return size / dvec2(heights.size() - 1); }
    bool contains(const dvec2& point) const {
        return std::abs(point.x) <= size.x / 2 && std::abs(point.y) <= size.y / 2;
    }

    /// Returns the height on the finest triangles. Each square's diagonal runs from its first corner to its last.
    float height_at(const dvec2& point) const;
    /// Returns the smooth normal that shading uses.
    vec3 normal_at(const dvec2& point) const;
    /// Returns the normal at a sample, from the heights `stride` samples away.
    vec3 normal_of(ivec2 sample, int stride = 1) const;
    /// Returns the weight of each layer, from rules and paint. The weights sum to 1.
    std::array<float, max_terrain_layers> weights_at(const dvec2& point) const;
    /// Returns the layers' mean colours, blended by their weights.
    vec3 color_at(const dvec2& point) const;
    /// Returns the value of a mask or the weight of a layer, from 0 to 1. Returns nothing if neither has the name.
    std::optional<float> paint_at(std::string_view name, const dvec2& point) const;
};

/// Throws an Error that no layer or mask has the name, and suggests one.
[[noreturn]] void refuse_paint_name(const TerrainData& terrain, std::string_view name);

/// Returns the areas in which any query of a terrain may give a different answer than before.
std::vector<Area> changed_areas(const TerrainData& before, const TerrainData& now);

/// The layers and the paint that the chunks of a terrain are shaded with.
struct TerrainSurface {
    dvec2 size{1};
    std::shared_ptr<const std::vector<TerrainLayer>> layers;
    std::vector<std::shared_ptr<const TextureData>> weights;  // paintable textures; null where nothing is painted
};

}  // namespace oriel
