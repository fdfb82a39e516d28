#include "asset/cook/cluster/tree.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "asset/cook/cluster/block.h"
#include "asset/cook/cluster/spatial.h"
#include "base/parallel.h"

namespace oriel {
namespace {

/// Below the root, a node has about this many children: fewer cull better, more make the tree shallower.
constexpr std::size_t inner_children = 48;
/// Distant views need only the coarsest leaves, which hang from the root itself.
constexpr std::size_t direct_leaves = 5;
static_assert(sizeof(Cluster) == sizeof(ClusterNode));

struct TreeNode {
    Box box;
    vec4 lod_sphere{0};
    float lod_error = 0;
    uint depth = 0;
    std::vector<TreeNode> children;
    uint first_cluster = 0;
    uint cluster_count = 0;
};

TreeNode make_leaf(const ClusterGroup& group, uint first_cluster) {
    TreeNode leaf{.lod_sphere = group.lod_sphere,
                  .lod_error = group.lod_error,
                  .first_cluster = first_cluster,
                  .cluster_count = uint(group.clusters.size())};
    for (const EncodedCluster& cluster : group.clusters) {
        const dvec3 low(cluster.header.grid_min);
        leaf.box.add(low * double(cluster.header.grid_step));
        leaf.box.add((low + dvec3(cluster.header.grid_size)) * double(cluster.header.grid_step));
    }
    return leaf;
}

TreeNode make_parent(std::vector<TreeNode> children) {
    if (children.size() == 1) return std::move(children[0]);
    TreeNode parent;
    std::vector<vec4> spheres;
    for (const TreeNode& child : children) {
        parent.box.add(child.box);
        parent.lod_error = std::max(parent.lod_error, child.lod_error);
        parent.depth = std::max(parent.depth, child.depth + 1);
        spheres.push_back(child.lod_sphere);
    }
    parent.lod_sphere = enclosing_sphere(spheres);
    parent.children = std::move(children);
    return parent;
}

std::vector<TreeNode> gather_neighbours(std::vector<TreeNode> nodes) {
    std::vector<vec3> centers;
    centers.reserve(nodes.size());
    for (const TreeNode& node : nodes) centers.emplace_back(node.box.center());
    std::vector<TreeNode> parents;
    for (const std::vector<uint>& cell : split_spatially(centers, inner_children)) {
        std::vector<TreeNode> children;
        children.reserve(cell.size());
        for (const uint index : cell) children.push_back(std::move(nodes[index]));
        parents.push_back(make_parent(std::move(children)));
    }
    return parents;
}

/// Every instance that walks the tree tests all the root's children. Where there are inner nodes anyway, this puts
/// the root's finer leaves under more of them.
std::vector<TreeNode> tuck_away_leaves(std::vector<TreeNode> nodes) {
    if (std::ranges::all_of(nodes, [](const TreeNode& node) { return node.depth == 0; })) return nodes;
    std::vector<TreeNode> kept, run;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const bool tucked = nodes[i].depth == 0 && i + direct_leaves < nodes.size();
        (tucked ? run : kept).push_back(std::move(nodes[i]));
        const bool last = i + 1 == nodes.size();
        if (run.size() == inner_children / 2 || (last && !run.empty()))
            kept.push_back(make_parent(std::exchange(run, {})));
    }
    return kept;
}

/// Levels stay apart below the root, so that one test dismisses all that is too fine for a view.
TreeNode make_root(std::vector<std::vector<TreeNode>> levels) {
    for (;;) {
        std::size_t total = 0;
        for (const std::vector<TreeNode>& level : levels) total += level.size();
        if (total <= node_max_children) return make_parent(tuck_away_leaves(joined(std::move(levels))));
        auto& fullest = *std::ranges::max_element(levels, {}, &std::vector<TreeNode>::size);
        fullest = gather_neighbours(std::move(fullest));
    }
}

ClusterNode encode_node(const TreeNode& node, std::size_t records_to_first_child) {
    const vec3 center(node.box.center());
    const dvec3 reach = glm::max(node.box.max - dvec3(center), dvec3(center) - node.box.min);
    const bool is_leaf = node.children.empty();
    return {.box_center = center,
            .child_offset = uint(records_to_first_child * record_units),
            .box_half_size = reach * (1.0 + std::numeric_limits<float>::epsilon()),
            .child_count = is_leaf ? node.cluster_count : uint(node.children.size()),
            .lod_sphere = node.lod_sphere,
            .lod_error = node.lod_error,
            .is_leaf = is_leaf,
            .padding = uvec2(0)};
}

ClusterMesh::Coarsest find_coarsest(const ClusterLevels& levels, uint cluster_count) {
    ClusterMesh::Coarsest coarsest;
    for (const ClusterGroup& group : levels.back()) coarsest.cluster_count += uint(group.clusters.size());
    coarsest.first_cluster = cluster_count - coarsest.cluster_count;
    if (coarsest.cluster_count > node_max_children) coarsest.cluster_count = 0;
    std::vector<vec4> spheres;
    for (const std::vector<ClusterGroup>& level : levels) {
        for (const ClusterGroup& group : level) {
            spheres.push_back(group.lod_sphere);
            if (group.lod_error != never_simplified) coarsest.lod_error = std::max(coarsest.lod_error, group.lod_error);
        }
    }
    coarsest.lod_sphere = enclosing_sphere(spheres);
    return coarsest;
}

}  // namespace

ClusterMesh assemble_block(const ClusterLevels& levels) {
    std::vector<const EncodedCluster*> clusters;
    std::vector<std::vector<TreeNode>> leaves(levels.size());
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (const ClusterGroup& group : levels[level]) {
            leaves[level].push_back(make_leaf(group, uint(clusters.size())));
            for (const EncodedCluster& cluster : group.clusters) clusters.push_back(&cluster);
        }
    }
    if (clusters.empty()) return {};
    const TreeNode root = make_root(std::move(leaves));

    // Breadth first, which puts siblings side by side and after their parent.
    std::vector<const TreeNode*> nodes{&root};
    std::vector<std::size_t> first_child;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        first_child.push_back(nodes.size());
        for (const TreeNode& child : nodes[i]->children) nodes.push_back(&child);
    }
    std::vector<std::size_t> data_units{(nodes.size() + clusters.size()) * record_units};
    for (const EncodedCluster* cluster : clusters) {
        data_units.push_back(data_units.back() + cluster->data.size() / words_per_offset_unit);
    }

    ClusterMesh mesh{.words = std::vector<uint>((data_units.back() + 1) * words_per_offset_unit),
                     .node_count = uint(nodes.size()),
                     .cluster_count = uint(clusters.size()),
                     .tree_depth = root.depth,
                     .bounds = root.box,
                     .coarsest = find_coarsest(levels, uint(clusters.size()))};
    const auto at_unit = [&](std::size_t unit) { return &mesh.words[unit * words_per_offset_unit]; };
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::size_t child = nodes[i]->children.empty() ? nodes.size() + nodes[i]->first_cluster : first_child[i];
        const ClusterNode node = encode_node(*nodes[i], child - i);
        std::memcpy(at_unit(i * record_units), &node, sizeof node);
    }
    parallel_for_small(clusters.size(), [&](std::size_t i) {
        const std::size_t unit = (nodes.size() + i) * record_units;
        Cluster header = clusters[i]->header;
        header.data_offset = uint(data_units[i] - unit);
        header.index = uint(i);
        std::memcpy(at_unit(unit), &header, sizeof header);
        std::ranges::copy(clusters[i]->data, at_unit(data_units[i]));
    });
    return mesh;
}

}  // namespace oriel
