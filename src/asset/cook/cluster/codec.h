// Encoding and decoding one cluster, in the layout of asset/model/cluster_format.h.
#pragma once

#include "asset/cook/cluster/split.h"
#include "asset/model/cluster_format.h"

namespace oriel {

constexpr uint words_per_offset_unit = cluster_offset_unit / sizeof(uint);

inline uint topology_flags(Topology topology) {
    return topology == Topology::points ? cluster_of_points : topology == Topology::lines ? cluster_of_lines : 0;
}

/// The attribute flags and the position grid that all the clusters of a mesh share.
struct ClusterEncoding {
    uint flags = 0;
    float grid_step = 1;
};

/// An encoded cluster, before it is placed in a mesh's block.
struct EncodedCluster {
    Cluster header{};
    std::vector<uint> data;  // padded to whole offset units
};

EncodedCluster encode_cluster(const DraftCluster& draft, const ClusterEncoding& encoding);

/// Returns the number of words in a cluster's triangles, positions and attributes together.
std::size_t data_word_count(const Cluster& cluster);

/// Returns the three vertex indices of one of a cluster's triangles.
uvec3 decode_triangle(std::span<const uint> data, uint triangle);

/// Decodes a cluster to the triangles that shaders see. Points and lines stay degenerate quads.
MeshData decode_cluster(const Cluster& cluster, std::span<const uint> data);

}  // namespace oriel
