// Splitting meshes into clusters and building their levels of detail. Most callers want asset/cook/cook.h, which also
// makes tangents.
#pragma once

#include <span>
#include <vector>

#include "asset/model/mesh.h"

namespace oriel {

/// Throws unless each attribute is empty or as long as the positions, and the indices form whole, valid primitives.
void check_mesh_arrays(const MeshData& mesh);

/// Returns the `grid_step` for meshes that must stay sealed to each other. Up to 100,000 triangles in all, the step is
/// the finest that floats hold. Beyond that, it is a small fraction of the short edges.
float choose_grid_step(std::span<const MeshData> meshes);

/// Splits a mesh into clusters. Meshes that share vertices stay sealed if they are given the same `grid_step`, a
/// power of two. A step of 0 chooses one for this mesh alone.
ClusterMesh build_clusters(const MeshData& mesh, float grid_step = 0, Detail detail = Detail::all_levels);

/// Splits the primitives of one mesh into clusters, on one grid. Where they meet, their levels of detail stay sealed
/// to each other until the whole mesh is only about 40 times as large as the error.
std::vector<ClusterMesh> build_primitives(std::span<const MeshData> primitives, Detail detail = Detail::all_levels);

}  // namespace oriel
