#pragma once

#include "asset/terrain/terrain.h"

namespace oriel::scene {

class World;

struct PlacedTerrain {
    std::shared_ptr<const TerrainData> data;
    dvec3 origin{0};
    uint entity = 0;
};

/// The shown terrains of a settled world, in the order of their entities.
std::vector<PlacedTerrain> placed_terrains(const World& world);

}  // namespace oriel::scene
