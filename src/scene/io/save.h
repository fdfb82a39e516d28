#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

/// Writes a scene file. Assets that have no file of their own are first written to a folder beside it.
void save_world(const World& world, const std::filesystem::path& path);

}  // namespace oriel::scene
