#pragma once

#include "scene/assets/flat_model.h"

namespace oriel::scene {

/// Finds the bulb or shade around each lamp of a model at rest: the meshes, and the connected parts of larger meshes,
/// that are small and whose bounds hold the lamp. Returns an entry for each fixture. That of a point or spot light is a
/// box around its housing, in the space of the light's node, and is empty if the lamp has none.
std::vector<std::optional<Box>> find_lamp_housings(const FlatModel& flat);

}  // namespace oriel::scene
