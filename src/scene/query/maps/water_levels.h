// The level of a world's lakes, seas and rivers, for what stands by or floats on them.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "proxy/components/water.h"
#include "scene/components/spline.h"
#include "scene/world/world.h"

namespace oriel::scene {

struct GroundWater {
    std::shared_ptr<const WaterComponent> water;
    dmat4 world_from_entity{1};
    std::shared_ptr<const PlacedSpline> river;  // null for a lake or a sea

    bool operator==(const GroundWater&) const = default;
};

/// Collects the shown waters of a settled world whose entities go by a name.
std::vector<GroundWater> gather_waters(const World& world, std::string_view name);

struct WaterLevel {
    double outside = infinity;  // roughly the distance from the outline; 0 or less within it
    double height = 0;
};

/// The level of the nearest water at each point of an area.
std::vector<WaterLevel> water_levels(std::span<const GroundWater> waters, const Area& area, std::span<const double> x,
                                     std::span<const double> z);

}  // namespace oriel::scene
