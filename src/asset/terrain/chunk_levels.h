// Cooking the levels of detail of a chunk.
#pragma once

#include "asset/model/mesh.h"

namespace oriel {

struct ChunkLevel {
    MeshData mesh;    // with normals. Triangles that follow each other should be neighbours
    float error = 0;  // in metres, against the heights, wherever it differs from the first level
};

/// Returns a mesh of which each view draws one whole level. The first level is its source, and errors must not fall.
ClusterMesh cook_levels(std::span<const ChunkLevel> levels);

}  // namespace oriel
