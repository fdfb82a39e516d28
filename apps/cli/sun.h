#pragma once

#include <oriel/oriel.h>

namespace oriel::cli {

/// The entity with the brightest directional light.
std::optional<Entity> find_sun(const Scene& scene);

/// Turns that light, or adds one. The bearing runs from -Z toward +X; both are in degrees.
void place_sun(Scene& scene, double elevation, double bearing);

}  // namespace oriel::cli
