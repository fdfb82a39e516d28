#pragma once

#include <atomic>

#include "asset/cook/cluster/split.h"

namespace oriel {

/// The indices of the clusters that are simplified together.
using ClusterIndices = std::vector<uint>;

/// Gathers clusters that touch, or else are near each other, into groups to be simplified together.
std::vector<ClusterIndices> group_clusters(std::span<const DraftCluster> clusters, uint level);

/// The set of vertex positions (sites) that lie in more than one group, and so must stay locked.
class SharedSites {
public:
    explicit SharedSites(std::size_t site_count) : owners_(site_count) {}

    /// Replaces the set by the sites that these groups share.
    void find(std::span<const DraftCluster> clusters, std::span<const ClusterIndices> groups);

    bool contains(uint site) const { return owners_[site].load(std::memory_order_relaxed) == shared_mark_; }

private:
    // Each call of `find` numbers its groups above all earlier marks, so nothing needs clearing.
    std::vector<std::atomic<uint>> owners_;
    uint shared_mark_ = 0;
};

}  // namespace oriel
