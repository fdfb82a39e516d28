#pragma once

#include "asset/model/mesh.h"

namespace oriel {

/// Returns the finest level of a mesh as plain arrays, in which equal vertices are joined. Values come back as they
/// were quantized, and primitives in the order of their clusters.
MeshData source_mesh(const ClusterMesh& mesh);

}  // namespace oriel
