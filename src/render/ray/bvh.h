#pragma once

#include <span>

#include "asset/model/bvh_topology.h"
#include "gpu/uploader.h"
#include "render/ray/bvh_data.h"

namespace oriel {

/// Returns the nodes of a tree without their boxes. Its leaves follow them, and take `leaf_units` each.
std::vector<BvhNode> link_nodes(const BvhTopology& topology, uint leaf_units);

/// A tree on the GPU. It arrives with the uploader's next flush, and has no boxes or leaves until it is fitted.
class Bvh {
public:
    /// A leaf takes `leaf_units`. `sources` are what the leaves are made from, in their order.
    Bvh(gpu::Device& device, gpu::Uploader& uploader, const BvhTopology& topology, uint leaf_units,
        std::span<const std::byte> sources);

    std::uint64_t root() const { return memory_->address().value; }
    uint leaf_count() const { return leaf_count_; }
    /// See `level_starts`.
    const std::vector<uint>& levels() const { return levels_; }
    /// A job that has only the tree's addresses.
    BvhJob job() const;

private:
    gpu::SharedBuffer memory_;
    std::vector<uint> levels_;
    uint leaf_count_;
    std::uint64_t leaves_start_;
    std::uint64_t sources_start_;
};

}  // namespace oriel
