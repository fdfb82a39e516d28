#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

/// Writes a scene file, and before it, into a folder beside it, whatever has no file of its own yet.
void save_world(const World& world, const std::filesystem::path& path);

}  // namespace oriel::scene
