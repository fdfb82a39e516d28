#include "asset/cook/lod/grouping.h"

#include <meshoptimizer.h>

#include <glm/ext/matrix_transform.hpp>

#include "asset/cook/cluster/spatial.h"
#include "asset/model/cluster_format.h"
#include "base/parallel.h"

namespace oriel {
namespace {

/// Larger groups have less locked border, but switch level in larger steps.
constexpr std::size_t group_clusters_wanted = 16;
static_assert(group_clusters_wanted * 4 / 3 <= node_max_children);
/// Regions of this many clusters are grouped side by side.
constexpr std::size_t region_clusters = 1024;

std::vector<ClusterIndices> group_region(std::span<const DraftCluster> clusters, const ClusterIndices& region) {
    if (region.size() <= group_clusters_wanted * 4 / 3) return {region};
    std::vector<vec3> positions;
    std::vector<uint> counts;
    for (const uint cluster : region) {
        for (const PackedVertex& vertex : clusters[cluster].patch.vertices) positions.push_back(vertex.position);
        counts.push_back(uint(clusters[cluster].patch.vertices.size()));
    }
    std::vector<uint> sites(positions.size()), group_of(region.size());
    meshopt_generatePositionRemap(sites.data(), &positions[0].x, positions.size(), sizeof(vec3));
    std::vector<ClusterIndices> groups(
        meshopt_partitionClusters(group_of.data(), sites.data(), sites.size(), counts.data(), counts.size(),
                                  &positions[0].x, positions.size(), sizeof(vec3), group_clusters_wanted));
    for (std::size_t i = 0; i < region.size(); ++i) groups[group_of[i]].push_back(region[i]);
    return groups;
}

}  // namespace

std::vector<ClusterIndices> group_clusters(std::span<const DraftCluster> clusters, uint level) {
    // Regions are cut along other planes at each level, or the borders between them would stay locked for good.
    const mat3 turn(glm::rotate(mat4(1), float(level + 1), vec3(1, 2, 3)));
    std::vector<vec3> centers;
    centers.reserve(clusters.size());
    for (const DraftCluster& cluster : clusters) centers.push_back(turn * vec3(cluster.bounds));
    const std::vector<ClusterIndices> regions = split_spatially(centers, region_clusters);
    std::vector<std::vector<ClusterIndices>> groups(regions.size());
    parallel_for(regions.size(), [&](std::size_t i) { groups[i] = group_region(clusters, regions[i]); });
    return joined(std::move(groups));
}

void SharedSites::find(std::span<const DraftCluster> clusters, std::span<const ClusterIndices> groups) {
    const uint first_mark = shared_mark_ + 1;
    shared_mark_ = first_mark + uint(groups.size());
    parallel_for(groups.size(), [&](std::size_t i) {
        const uint mark = first_mark + uint(i);
        for (const uint cluster : groups[i]) {
            for (const PackedVertex& vertex : clusters[cluster].patch.vertices) {
                std::atomic<uint>& owner = owners_[vertex.site];
                uint seen = owner.load(std::memory_order_relaxed);
                if (seen < first_mark && owner.compare_exchange_strong(seen, mark, std::memory_order_relaxed)) continue;
                if (seen != mark) owner.store(shared_mark_, std::memory_order_relaxed);
            }
        }
    });
}

}  // namespace oriel
