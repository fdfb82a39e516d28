#pragma once

#include "scene/world/landform.h"

namespace oriel::scene {

/// Keeps the chunks that a frame's views need in one renderer, as meshes, materials and instances.
std::unique_ptr<Streamer> make_terrain_streamer(WorldId world, Channel& channel);

}  // namespace oriel::scene
