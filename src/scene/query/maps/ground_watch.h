#pragma once

#include "scene/query/maps/ground.h"
#include "scene/query/maps/water_levels.h"

namespace oriel::scene {

/// Finds where the ground has changed from one call to the next, at a cost that follows the changes.
class GroundWatch {
public:
    /// Adds the areas in which the terrains differ from those of the last call.
    void follow_terrains(std::vector<PlacedTerrain> terrains, std::vector<Area>& changed);

    /// Adds the areas in which the entities that go by any of the names have changed. If the names differ from those of
    /// the last call, it starts afresh and reports nothing.
    void follow_meshes(World& world, const std::vector<std::string>& names, std::vector<Area>& changed);

    /// Adds the areas of the splines that have come or gone among those that clear scatter.
    void follow_clearings(PlacedSplines clearings, std::vector<Area>& changed);

    /// Returns true if any of the waters that go by the names has changed.
    bool follow_waters(const World& world, const std::vector<std::string>& names);

    const std::vector<PlacedTerrain>& terrains() const { return terrains_; }

private:
    void follow_materials(const World& world, std::vector<Area>& changed);

    std::vector<PlacedTerrain> terrains_;
    PlacedSplines clearings_;
    std::vector<std::vector<GroundWater>> waters_;
    std::vector<std::string> names_;
    std::shared_ptr<Subscription> changes_;
    std::map<uint, Area> meshes_;  // by entity
    UpdateReader updates_;
};

}  // namespace oriel::scene
