#include "asset/cook/cluster/block.h"

#include <cstring>

namespace oriel {
namespace {

constexpr std::size_t record_words = sizeof(ClusterNode) / sizeof(uint);

template <class Record>
Record record_at(const ClusterMesh& mesh, std::size_t index) {
    Record record;
    std::memcpy(static_cast<void*>(&record), &mesh.words[index * record_words], sizeof record);
    return record;
}

}  // namespace

ClusterNode node_at(const ClusterMesh& mesh, uint index) {
    return record_at<ClusterNode>(mesh, index);
}

Cluster cluster_at(const ClusterMesh& mesh, uint index) {
    return record_at<Cluster>(mesh, std::size_t{mesh.node_count} + index);
}

uint first_child(const ClusterMesh& mesh, uint node_index) {
    const ClusterNode node = node_at(mesh, node_index);
    return node_index + node.child_offset / record_units - (node.is_leaf ? mesh.node_count : 0);
}

std::span<const uint> cluster_data(const ClusterMesh& mesh, uint index) {
    return std::span(mesh.words)
        .subspan((std::size_t{mesh.node_count} + index) * record_words +
                 std::size_t{cluster_at(mesh, index).data_offset} * words_per_offset_unit);
}

}  // namespace oriel
