#pragma once

#include "asset/cook/cluster/codec.h"

namespace oriel {

/// The clusters of one leaf of the tree, with the bounding sphere and the error of their simplified version, in the
/// mesh's units.
struct ClusterGroup {
    std::vector<EncodedCluster> clusters;
    vec4 lod_sphere{0};
    float lod_error = never_simplified;
};

/// The groups of each level of detail, finest first. Those of the last level, and no others, are never simplified.
using ClusterLevels = std::vector<std::vector<ClusterGroup>>;

/// Builds the culling tree over at most node_max_children levels, and lays out the mesh's block. The caller sets the
/// topology and the source's triangle count.
ClusterMesh assemble_block(const ClusterLevels& levels);

}  // namespace oriel
