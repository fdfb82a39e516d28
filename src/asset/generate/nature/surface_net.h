// Meshing a signed distance field with a vertex in each cell that the surface crosses (Gibson 1998, "Constrained
// elastic surface nets").
#pragma once

#include "asset/generate/nature/submesh.h"

namespace oriel::nature {

/// An approximate signed distance to a surface, negative inside. Several threads may call it at once.
using DistanceField = std::function<float(vec3)>;

/// Meshes the surface within a box, with positions and normals. The mesh is open where the surface leaves the box.
Submesh mesh_distance_field(const DistanceField& field, vec3 low, vec3 high, float cell_size);

}  // namespace oriel::nature
