#pragma once

#include "scene/query/maps/ground.h"

namespace oriel::scene {

/// Finds where the ground has changed from one call to the next, at a cost that follows the changes.
class GroundWatch {
public:
    /// Adds the areas in which the terrains differ from those of the last call.
    void follow_terrains(std::vector<PlacedTerrain> terrains, std::vector<Area>& changed);

    /// Adds the areas in which the entities that go by any of the names have changed. If the names differ from those of
    /// the last call, it starts afresh and reports nothing.
    void follow_meshes(World& world, const std::vector<std::string>& names, std::vector<Area>& changed);

    const std::vector<PlacedTerrain>& terrains() const { return terrains_; }

private:
    void follow_materials(const World& world, std::vector<Area>& changed);

    std::vector<PlacedTerrain> terrains_;
    std::vector<std::string> names_;
    std::shared_ptr<Subscription> changes_;
    std::map<uint, Area> meshes_;  // by entity
    UpdateReader updates_;
};

}  // namespace oriel::scene
