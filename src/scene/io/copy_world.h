#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

/// Fills an empty world from a settled one.
void copy_world(const World& original, World& copy);

}  // namespace oriel::scene
