#include "render/worlds/replica_trees.h"

#include "render/ray/bvh_fitting.h"
#include "render/worlds/worlds_data.h"
#include "shaders/fit_hulls.h"
#include "shaders/order_leaves.h"

namespace oriel {
namespace {

constexpr uint node_slots = 8;

/// A tree whose leaves all lie at one depth, and so in their order. Its upper levels are as wide as they can be.
struct BalancedTree {
    explicit BalancedTree(uint leaf_count) {
        std::vector<uint> level_sizes = {1};
        while (level_sizes.back() * node_slots < leaf_count) {
            level_sizes.push_back(std::min(level_sizes.back() * node_slots, divide_up(leaf_count, 2u)));
        }
        level_sizes.push_back(leaf_count);
        for (std::size_t level = 0; level + 1 < level_sizes.size(); ++level) {
            const std::uint64_t count = level_sizes[level];
            const std::uint64_t below = level_sizes[level + 1];
            for (std::uint64_t node = 0; node < count; ++node) {
                const uint slots = (1u << ((node + 1) * below / count - node * below / count)) - 1;
                topology.nodes.push_back(level + 2 == level_sizes.size() ? slots : slots << 16);
            }
        }
        topology.leaves.resize(leaf_count);
        leaves_start = uint(topology.nodes.size() * sizeof(BvhNode));
        sources_start = leaves_start + leaf_count * uint(sizeof(BvhInstance));
        bytes = divide_up(sources_start + leaf_count * uint(sizeof(BvhInstanceSource)), uint(sizeof(BvhNode))) *
                uint(sizeof(BvhNode));
    }

    BvhTopology topology;
    uint leaves_start = 0;
    uint sources_start = 0;
    uint bytes = 0;
};

}  // namespace

void shape_replica_trees(gpu::Device& device, gpu::Uploader& uploader, uint replica_count, ReplicaBuffers& replicas) {
    const BalancedTree tree(replicas.instance_count);
    const std::vector<BvhNode> nodes = link_nodes(tree.topology, instance_units);
    replicas.tree_bytes = tree.bytes;
    replicas.hulls =
        replicas.instance_count <= most_hulls
            ? std::make_shared<gpu::BufferResource>(device, sizeof(SunHulls) * most_mapped_suns * replica_count)
            : nullptr;
    replicas.trees = std::make_shared<gpu::BufferResource>(device, std::uint64_t{tree.bytes} * replica_count);
    for (std::uint64_t replica = 0; replica < replica_count; ++replica) {
        uploader.upload(replicas.trees, replica * tree.bytes, std::as_bytes(std::span(nodes)));
    }
}

void build_replica_trees(gpu::Graph& graph, const SceneHandles& scene, const ReplicaBuffers& replicas,
                         uint replica_count, gpu::Buffer boxes, const ShadowShortcuts& shortcuts) {
    const BalancedTree tree(replicas.instance_count);
    const gpu::Buffer trees = graph.import(replicas.trees);
    const OrderLeavesParameters numbers{.tree_bytes = tree.bytes,
                                        .slot_count = replicas.instance_count,
                                        .replica_count = replica_count,
                                        .first_instance = replicas.first_instance};
    graph.compute("worlds.order", shaders::order_leaves, gpu::Threads{{replicas.instance_count, replica_count, 1}},
                  [=, start = tree.sources_start](gpu::Pass& pass) {
                      OrderLeavesParameters all = numbers;
                      all.boxes = pass.read(boxes);
                      all.sources = pass.modify(trees).value + start;
                      return all;
                  });

    const std::uint64_t root = replicas.trees->address().value;
    const BvhJob job{.root = root, .leaves = root + tree.leaves_start, .sources = root + tree.sources_start};
    const std::vector<uint> levels = level_starts(tree.topology);
    BvhFitter(graph, scene, trees, {anchor_row(replicas.anchor, 0)})
        .fit_replicas({job, replicas.instance_count, levels}, replica_count, tree.bytes);
    if (!shortcuts.maps || !replicas.hulls) return;

    const SplitPosition anchor(replicas.anchor);
    graph.compute("worlds.hulls", shaders::fit_hulls, gpu::Groups{{replica_count, shortcuts.count, 1}},
                  [=, maps = graph.import(shortcuts.maps), hulls = graph.import(replicas.hulls),
                   start = tree.leaves_start](gpu::Pass& pass) {
                      return FitHullsParameters{.instances = pass.read(scene.instances),
                                                .meshes = pass.read(scene.meshes),
                                                .materials = pass.read(scene.materials),
                                                .boxes = pass.read(boxes),
                                                .maps = pass.read(maps),
                                                .hulls = pass.write(hulls),
                                                .anchor_high = anchor.high,
                                                .slot_count = numbers.slot_count,
                                                .anchor_low = anchor.low,
                                                .first_instance = numbers.first_instance,
                                                .first_leaf = start / bvh_unit};
                  });
}

}  // namespace oriel
