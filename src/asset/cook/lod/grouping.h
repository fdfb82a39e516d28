#pragma once

#include <atomic>

#include "asset/cook/cluster/split.h"

namespace oriel {

/// Indices of clusters.
using Group = std::vector<uint>;

/// Gathers clusters that touch, or else are near each other, into groups to be simplified together.
std::vector<Group> group_clusters(std::span<const DraftCluster> clusters, uint level);

/// Which sites lie in more than one group.
class SharedSites {
public:
    explicit SharedSites(std::size_t site_count) : owners_(site_count) {}

    /// Forgets earlier groups and looks at these.
    void find(std::span<const DraftCluster> clusters, std::span<const Group> groups);

    bool contains(uint site) const { return owners_[site].load(std::memory_order_relaxed) == shared_mark_; }

private:
    // Each call of `find` numbers its groups above all earlier marks, so nothing needs clearing.
    std::vector<std::atomic<uint>> owners_;
    uint shared_mark_ = 0;
};

}  // namespace oriel
