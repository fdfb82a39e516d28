// One cluster to and from the bits of asset/model/cluster_format.h.
#pragma once

#include "asset/cook/cluster/split.h"
#include "asset/model/cluster_format.h"

namespace oriel {

constexpr uint words_per_offset_unit = cluster_offset_unit / sizeof(uint);

inline uint topology_flags(Topology topology) {
    return topology == Topology::points ? cluster_of_points : topology == Topology::lines ? cluster_of_lines : 0;
}

/// What all the clusters of a mesh have in common.
struct ClusterEncoding {
    uint flags = 0;
    float grid_step = 1;
};

/// A cluster that has no place in a block yet.
struct EncodedCluster {
    Cluster header{};
    std::vector<uint> data;  // padded to whole offset units
};

EncodedCluster encode_cluster(const DraftCluster& draft, const ClusterEncoding& encoding);

/// The length of a cluster's three runs together.
std::size_t data_word_count(const Cluster& cluster);

/// The three vertex numbers of a triangle.
uvec3 decode_triangle(std::span<const uint> data, uint triangle);

/// A cluster's triangles as shaders see them, before points and lines are spread.
MeshData decode_cluster(const Cluster& cluster, std::span<const uint> data);

}  // namespace oriel
