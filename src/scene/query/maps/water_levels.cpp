#include "scene/query/maps/water_levels.h"

#include <algorithm>

#include "scene/components/water.h"
#include "scene/query/maps/ground.h"

namespace oriel::scene {
namespace {

/// A lake stays level, and takes only the heading of its entity's rotation. A river that runs into a sea is the nearer.
WaterLevel level_of_lake(const GroundWater& lake, const dvec2& point) {
    const dmat4& placement = lake.world_from_entity;
    if (!lake.water->size) return {0, placement[3].y};
    const dvec2 half =
        glm::max(*lake.water->size * dvec2(glm::length(placement[0]), glm::length(placement[2])) / 2.0, 1e-12);
    const double heading = std::atan2(placement[0].z, placement[0].x);
    const dvec2 offset = point - on_plane(placement[3]);
    const dvec2 local = glm::abs(dvec2(offset.x * std::cos(heading) + offset.y * std::sin(heading),
                                       offset.y * std::cos(heading) - offset.x * std::sin(heading)));
    const bool is_round = lake.water->shape == WaterShape::ellipse;
    return {is_round ? (glm::length(local / half) - 1) * std::min(half.x, half.y)
                     : std::max(local.x - half.x, local.y - half.y),
            placement[3].y};
}

}  // namespace

std::vector<GroundWater> gather_waters(const World& world, std::string_view name) {
    std::vector<GroundWater> waters;
    for (const uint entity : world.holders<component::Water>()) {
        const Node& node = world[entity];
        if (!node.shown || !goes_by(world, entity, name)) continue;
        const auto river = std::ranges::find(world.splines(), entity, &PlacedSpline::entity);
        waters.push_back({node.components().share<component::Water>(), node.world_from_entity(),
                          river == world.splines().end() ? nullptr : *river});
    }
    return waters;
}

std::vector<WaterLevel> water_levels(std::span<const GroundWater> waters, const Area& area, std::span<const double> x,
                                     std::span<const double> z) {
    std::vector<WaterLevel> levels(x.size());
    for (const GroundWater& water : waters) {
        const std::vector<uint> near =
            water.river ? water.river->curve.segments_near(area, infinity) : std::vector<uint>();
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const dvec2 point(x[i], z[i]);
            const CurveSample sample = water.river ? water.river->curve.sample(near, point) : CurveSample{};
            const WaterLevel level =
                water.river ? WaterLevel{sample.outside, sample.height} : level_of_lake(water, point);
            if (level.outside < levels[i].outside) levels[i] = level;
        }
    }
    return levels;
}

}  // namespace oriel::scene
