#include "render/ray/bvh.h"

#include "base/error.h"

namespace oriel {

static_assert(sizeof(BvhNode) == std::size_t{node_units} * bvh_unit);
static_assert(sizeof(BvhTriangle) == std::size_t{triangle_units} * bvh_unit);
static_assert(sizeof(BvhInstance) == std::size_t{instance_units} * bvh_unit);

std::vector<BvhNode> link_nodes(const BvhTopology& topology, uint leaf_units) {
    std::vector<BvhNode> nodes;
    nodes.reserve(topology.nodes.size());
    uint next_child = node_units;
    uint next_leaf = uint(topology.nodes.size()) * node_units;
    for (const uint slots : topology.nodes) {
        nodes.push_back({.first_child = next_child, .first_leaf = next_leaf, .slots = slots});
        next_child += child_count_of(slots) * node_units;
        next_leaf += leaf_count_of(slots) * leaf_units;
    }
    return nodes;
}

Bvh::Bvh(gpu::Device& device, gpu::Uploader& uploader, const BvhTopology& topology, uint leaf_units,
         std::span<const std::byte> sources)
    : levels_(level_starts(topology)),
      leaf_count_(uint(topology.leaves.size())),
      leaves_start_(topology.nodes.size() * sizeof(BvhNode)),
      sources_start_(leaves_start_ + std::uint64_t{leaf_count_} * leaf_units * bvh_unit) {
    if (sources_start_ / bvh_unit > std::numeric_limits<uint>::max()) {
        fail(
            "rays cannot be traced through {} triangles or instances in one tree; use lighting.mode=direct and "
            "shadows.method=maps",
            leaf_count_);
    }
    const std::vector<BvhNode> nodes = link_nodes(topology, leaf_units);
    memory_ = std::make_shared<gpu::BufferResource>(device, sources_start_ + sources.size());
    uploader.upload(memory_, 0, std::as_bytes(std::span(nodes)));
    uploader.upload(memory_, sources_start_, sources);
}

BvhJob Bvh::job() const {
    return {
        .root = root(), .leaves = root() + leaves_start_, .sources = root() + sources_start_, .instance = no_instance};
}

}  // namespace oriel
