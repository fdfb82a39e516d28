#pragma once

#include "asset/terrain/terrain.h"

namespace oriel {

struct TerrainHit {
    double distance = 0;
    dvec3 normal{0};  // the triangle's normal, facing the ray's origin
};

/// Intersects a ray with the finest triangles of a terrain, in the terrain's local space. `direction` is a unit vector.
std::optional<TerrainHit> cast_at_terrain(const TerrainData& terrain, const dvec3& origin, const dvec3& direction,
                                          double length);

}  // namespace oriel
