#include "scene/terrain/shaping.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include "asset/terrain/heightmap.h"
#include "base/parallel.h"
#include "scene/components/spline.h"
#include "scene/query/maps/ground.h"

namespace oriel::scene {
namespace {

/// How high a river's banks are, as a share of its bed's depth.
constexpr double bank_height = 0.25;

/// Falls from 1 to 0 as `distance` grows from 0 to `span`.
float fading(double distance, double span) {
    return distance <= 0 ? 1 : distance >= span ? 0 : 1 - ease(float(distance / span));
}

/// Replaces each sample of a grid that lies over `area`, and within `reach` of a curve's strip, by `change(nearest,
/// sample)`.
template <class Sample, class Change>
void change_near(const Curve& curve, double reach, const Area& area, Grid<Sample>& grid, const Change& change) {
    constexpr int side = Grid<Sample>::tile_side;
    constexpr int block_side = 16;
    constexpr int blocks = side / block_side;
    const auto point_of = [&](ivec2 sample) {
        return glm::mix(area.min, area.max, dvec2(sample) / dvec2(grid.size() - 1));
    };
    const Area strip = curve.area_of(0, curve.segment_count(), reach);
    const ivec2 tiles = grid.tile_count();
    parallel_for(std::size_t(tiles.x) * tiles.y, [&](std::size_t index) {
        const ivec2 corner = ivec2(index % tiles.x, index / tiles.x) * side;
        const Area tile{point_of(corner), point_of(corner + side - 1)};
        if (!tile.touches(strip)) return;
        const std::vector<uint> near = curve.segments_near(tile, reach);
        std::array<std::vector<uint>, std::size_t{blocks} * blocks> by_block;
        for (int block = 0; !near.empty() && block < blocks * blocks; ++block) {
            const ivec2 first = corner + ivec2(block % blocks, block / blocks) * block_side;
            by_block[block] = curve.segments_near({point_of(first), point_of(first + block_side - 1)}, reach, near);
        }
        if (std::ranges::all_of(by_block, &std::vector<uint>::empty)) return;
        grid.change({corner, corner + side - 1}, [&](ivec2 sample, Sample value) {
            const ivec2 block = (sample - corner) / block_side;
            const CurveSample nearest = curve.sample(by_block[block.y * blocks + block.x], point_of(sample));
            return nearest.outside <= reach ? change(nearest, value) : value;
        });
    });
}

Area area_in_world(const TerrainData& terrain, const dvec3& origin) {
    return {on_plane(origin) - terrain.size / 2.0, on_plane(origin) + terrain.size / 2.0};
}

/// The ground keeps the curve's height this far beyond the strip, so that every triangle under the strip does.
double level_margin(const SplineComponent& spline, const TerrainData& terrain, double half_width) {
    return glm::length(terrain.spacing()) + (spline.digs_bed() ? SplineComponent::bank_share * half_width : 0);
}

double flattening_reach(const PlacedSpline& placed, const TerrainData& terrain) {
    const double widest = std::ranges::max(placed.curve.vertices(), {}, &CurveVertex::half_width).half_width;
    return level_margin(*placed.spline, terrain, widest) + placed.spline->flatten.value_or(SplineFlatten{}).falloff;
}

/// The bed is a parabola through the strip's edges, which goes on up to the top of the banks.
double height_across(const CurveSample& nearest, double depth) {
    const double across = 1 + nearest.outside / nearest.half_width;
    return nearest.height + depth * std::min(across * across - 1, bank_height);
}

void paint_map_along(const PlacedSpline& placed, const SplinePaint& paint, const Area& area,
                     std::shared_ptr<const PaintMap>& map, const vec4& target) {
    Grid<uint> texels = map->texels;
    change_near(placed.curve, paint.margin + paint.fade, area, texels, [&](const CurveSample& nearest, uint texel) {
        return glm::packUnorm4x8(glm::mix(glm::unpackUnorm4x8(texel), target,
                                          fading(nearest.outside - paint.margin, paint.fade) * float(paint.strength)));
    });
    map = std::make_shared<const PaintMap>(std::move(texels));
}

}  // namespace

PlacedSplines splines_over(const PlacedSplines& splines, const TerrainData& terrain, const dvec3& origin) {
    PlacedSplines over;
    std::ranges::copy_if(splines, std::back_inserter(over), [&](const std::shared_ptr<const PlacedSpline>& placed) {
        const SplineComponent& spline = *placed->spline;
        if (placed->curve.segment_count() == 0 || !(spline.flatten || spline.paint)) return false;
        const double reach =
            std::max(flattening_reach(*placed, terrain), spline.paint ? spline.paint->margin + spline.paint->fade : 0);
        return placed->curve.area_of(0, placed->curve.segment_count(), reach).touches(area_in_world(terrain, origin));
    });
    return over;
}

void flatten_along(const PlacedSplines& splines, const dvec3& origin, TerrainData& terrain) {
    const auto limited = [](double height) {
        return float(std::clamp<double>(height, -max_terrain_height, max_terrain_height));
    };
    for (const std::shared_ptr<const PlacedSpline>& placed : splines) {
        const std::optional<SplineFlatten>& flatten = placed->spline->flatten;
        if (!flatten) continue;
        change_near(placed->curve, flattening_reach(*placed, terrain), area_in_world(terrain, origin), terrain.heights,
                    [&](const CurveSample& nearest, float height) {
                        const float weight =
                            fading(nearest.outside - level_margin(*placed->spline, terrain, nearest.half_width),
                                   flatten->falloff);
                        return std::lerp(height, limited(height_across(nearest, flatten->depth) - origin.y), weight);
                    });
        for (const CurveVertex& vertex : placed->curve.vertices()) {
            const double level = vertex.position.y - origin.y;
            terrain.height_range = {std::min(terrain.height_range.x, limited(level - flatten->depth)),
                                    std::max(terrain.height_range.y, limited(level + bank_height * flatten->depth))};
        }
    }
}

void underlay(const LayerMasks& masks, TerrainData& terrain) {
    const std::vector<std::shared_ptr<const PaintMap>> painted = terrain.weights;
    const auto painted_share = [&](ivec2 place) {
        float sum = 0;
        for (const auto& map : painted) sum += map ? glm::dot(glm::unpackUnorm4x8(map->texels.at(place)), vec4(1)) : 0;
        return std::min(sum, 1.0f);
    };
    for (std::size_t index = 0; index < masks.size(); ++index) {
        const std::optional<Grid<uint>>& mask = masks[index];
        if (!mask) continue;
        Grid<uint> texels = *mask;
        const Grid<uint> blank(texels.size());
        const Grid<uint>& own = painted[index] ? painted[index]->texels : blank;
        const ivec2 tiles = texels.tile_count();
        parallel_for(std::size_t(tiles.x) * tiles.y, [&](std::size_t place) {
            const ivec2 tile(place % tiles.x, place / tiles.x);
            if (std::ranges::all_of(
                    painted, [&](const auto& map) { return !map || map->texels.tile(tile) == blank.tile(tile); }))
                return;
            texels.change({tile * Grid<uint>::tile_side, (tile + 1) * Grid<uint>::tile_side - 1},
                          [&](ivec2 texel, uint masked) {
                              return glm::packUnorm4x8(glm::unpackUnorm4x8(own.at(texel)) +
                                                       glm::unpackUnorm4x8(masked) * (1 - painted_share(texel)));
                          });
        });
        terrain.weights[index] = std::make_shared<const PaintMap>(std::move(texels));
    }
}

void paint_along(const PlacedSplines& splines, const dvec3& origin, ivec2 map_size, TerrainData& terrain) {
    const Area area = area_in_world(terrain, origin);
    for (const std::shared_ptr<const PlacedSpline>& placed : splines) {
        const std::optional<SplinePaint>& paint = placed->spline->paint;
        if (!paint) continue;
        if (const auto mask = terrain.masks.find(paint->layer); mask != terrain.masks.end()) {
            paint_map_along(*placed, *paint, area, mask->second, {1, 0, 0, 0});
        }
        const auto layer = std::size_t(std::ranges::find(*terrain.layers, paint->layer, &TerrainLayer::name) -
                                       terrain.layers->begin());
        for (std::size_t index = 0; layer < terrain.layers->size() && index < terrain.weights.size(); ++index) {
            std::shared_ptr<const PaintMap>& map = terrain.weights[index];
            vec4 target(0);
            if (index == layer / layers_per_map) target[int(layer % layers_per_map)] = 1;
            if (!map && target != vec4(0)) map = std::make_shared<const PaintMap>(Grid<uint>(map_size));
            if (map) paint_map_along(*placed, *paint, area, map, target);
        }
    }
}

}  // namespace oriel::scene
