// The cluster DAG (Karis et al. 2021, "Nanite: A Deep Dive"): group clusters, simplify each group with its border
// locked, split the result into clusters, and repeat.
#pragma once

#include "asset/cook/cluster/tree.h"
#include "asset/cook/lod/seams.h"

namespace oriel {

/// Builds the levels of detail over `clusters`, which were made from `source`. Returns the groups that were simplified,
/// level by level, and leaves the coarsest level in `clusters`.
ClusterLevels simplify_levels(std::vector<DraftCluster>& clusters, const MeshData& source, const Seams& seams,
                              const ClusterEncoding& encoding);

}  // namespace oriel
