// The source triangles of a cooked mesh, as rays see them.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "asset/model/mesh.h"

namespace oriel {

/// Calls `visit` with the reference and the corners of each triangle of the finest level of detail. A reference is the
/// index of a cluster's record in the mesh's block, above the seven bits of a triangle's number in that cluster.
void for_each_source_triangle(const ClusterMesh& mesh,
                              const std::function<void(uint reference, const std::array<vec3, 3>& corners)>& visit);

/// A tree whose leaves are those references. It is empty for points and lines.
BvhTopology build_mesh_bvh(const ClusterMesh& mesh);

/// A tree over the triangles of several meshes.
struct MergedBvh {
    BvhTopology topology;
    std::vector<uint> parts;  // which of the meshes each leaf belongs to
};

MergedBvh build_merged_bvh(std::span<const ClusterMesh* const> meshes);

/// Throws unless the mesh's own tree is well formed, and refers only to triangles that the mesh has.
void validate_bvh(const ClusterMesh& mesh);

}  // namespace oriel
