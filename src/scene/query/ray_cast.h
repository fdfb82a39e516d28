#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

struct Intersection {
    uint entity = 0;
    uint id = 0;
    double distance = 0;
    dvec3 normal{0};  // a unit vector on the ray's side
};

/// The nearest source triangle of a settled world along a unit direction.
std::optional<Intersection> cast_ray(World& world, const dvec3& origin, const dvec3& direction, double length);

}  // namespace oriel::scene
