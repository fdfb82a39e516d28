#pragma once

#include "scene/world/world.h"

namespace oriel::inline v1 {

/// Throws if a world has +Z up, and would be drawn with something that lies along the XZ plane.
void check_up_axis(const scene::World& world, const RenderSettings& settings);

}  // namespace oriel::inline v1
