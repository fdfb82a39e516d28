// Reading a ClusterMesh's block on the CPU.
#pragma once

#include "asset/cook/cluster/codec.h"

namespace oriel {

/// The size of a node's or a cluster's record, in the units that offsets count.
constexpr uint record_units = sizeof(ClusterNode) / cluster_offset_unit;

ClusterNode node_at(const ClusterMesh& mesh, uint index);
Cluster cluster_at(const ClusterMesh& mesh, uint index);

/// Returns the index of a node's first child: a cluster's index if the node is a leaf, and otherwise a node's.
uint first_child(const ClusterMesh& mesh, uint node_index);

/// Returns the words from the start of a cluster's data to the end of the block.
std::span<const uint> cluster_data(const ClusterMesh& mesh, uint index);

inline MeshData decode_cluster(const ClusterMesh& mesh, uint index) {
    return decode_cluster(cluster_at(mesh, index), cluster_data(mesh, index));
}

}  // namespace oriel
