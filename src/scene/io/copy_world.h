#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

/// Fills an empty world from a settled one. Returns the index of each entity's twin.
std::vector<uint> copy_world(const World& original, World& copy);

}  // namespace oriel::scene
