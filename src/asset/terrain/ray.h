#pragma once

#include "asset/terrain/terrain.h"

namespace oriel {

struct TerrainHit {
    double distance = 0;
    dvec3 normal{0};  // of the triangle, on the ray's side
};

/// The nearest triangle of the finest level along a unit direction, in the terrain's own space.
std::optional<TerrainHit> cast_at_terrain(const TerrainData& terrain, const dvec3& origin, const dvec3& direction,
                                          double length);

}  // namespace oriel
