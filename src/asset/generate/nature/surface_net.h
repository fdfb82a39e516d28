// Meshes a solid by Gibson 1998, "Constrained elastic surface nets": a vertex in each cell that its surface crosses.
#pragma once

#include "asset/generate/nature/parts.h"

namespace oriel::nature {

/// About the distance to a solid's surface; below 0 inside. It may be called from several threads.
using Solid = std::function<float(vec3)>;

/// Positions and normals. The surface is open where it leaves the box.
Part mesh_solid(const Solid& solid, vec3 low, vec3 high, float cell_size);

}  // namespace oriel::nature
