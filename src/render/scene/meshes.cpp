#include "render/scene/meshes.h"

#include <utility>

#include "asset/cook/cluster/block.h"
#include "base/error.h"

namespace oriel {
namespace {

constexpr double largest_posed_coordinate = 1e18;

/// Follows the groups from the largest error down, while each is one cluster made from the next.
uint count_lone_levels(const ClusterMesh& mesh) {
    if (mesh.coarsest.cluster_count != 1) return 0;
    std::vector<std::pair<float, uint>> leaves;
    for (uint index = 0; index < mesh.node_count; ++index) {
        if (const ClusterNode node = node_at(mesh, index); node.is_leaf) leaves.emplace_back(node.lod_error, index);
    }
    std::ranges::sort(leaves, std::greater());
    uint count = 0;
    for (; count < leaves.size(); ++count) {
        const uint leaf = leaves[count].second;
        const uint cluster = first_child(mesh, leaf);
        const float next_error = count + 1 < leaves.size() ? leaves[count + 1].first : 0;
        if (node_at(mesh, leaf).child_count != 1 || cluster + count != mesh.coarsest.first_cluster ||
            cluster_at(mesh, cluster).lod_error != next_error) {
            break;
        }
    }
    return count;
}

/// What lies in a mesh's buffer: its words, then the vertices, influences and deltas of its deformation.
using BlockRuns = std::array<std::span<const std::byte>, 4>;

BlockRuns block_runs(const ClusterMesh& mesh) {
    const auto bytes = [](const auto& rows) { return std::as_bytes(std::span(rows)); };
    if (!mesh.deformation) return {bytes(mesh.words)};
    const Deformation& deformation = *mesh.deformation;
    return {bytes(mesh.words), bytes(deformation.vertices), bytes(deformation.influences), bytes(deformation.deltas)};
}

}  // namespace

void Meshes::claim(MeshId id) {
    if (uint(id) >= entries_.size()) entries_.resize(uint(id) + size_t(1));
    if (entries_[uint(id)]) fail("mesh {} was added twice", uint(id));
}

void Meshes::add(const command::AddMesh& command, gpu::Device& device, gpu::Uploader& uploader) {
    claim(command.id);
    const auto index = uint(command.id);
    const ClusterMesh& mesh = *command.mesh;
    Entry entry{.cooked = command.mesh,
                .bounds = mesh.bounds,
                .triangle_count = mesh.triangle_count,
                .tree_depth = mesh.tree_depth,
                .instance_flags = mesh.topology == Topology::triangles ? 0 : instance_spreads | instance_double_sided};
    if (!mesh.words.empty()) {
        const BlockRuns runs = block_runs(mesh);
        std::array<std::uint64_t, std::tuple_size_v<BlockRuns> + 1> starts{};
        for (size_t i = 0; i < runs.size(); ++i) starts[i + 1] = starts[i] + runs[i].size();
        entry.block = std::make_shared<gpu::BufferResource>(device, starts.back());
        for (size_t i = 0; i < runs.size(); ++i) {
            if (runs[i].empty()) continue;
            if (command.gradually) {
                uploader.upload_gradually(entry.block, starts[i], runs[i], command.mesh);
                entry.unfinished = &uploader;
            } else {
                uploader.upload(entry.block, starts[i], runs[i]);
            }
        }
        if (const Deformation* deformation = mesh.deformation.get()) {
            const std::uint64_t address = entry.block->address().value;
            entry.rest = Rest{.vertices = {address + starts[1]},
                              .influences = {address + starts[2]},
                              .deltas = {address + starts[3]},
                              .vertex_count = uint(deformation->vertices.size()),
                              .vertex_words = 3u + deformation->has_normals + deformation->has_tangents,
                              .target_count = deformation->target_count,
                              .value_count = deformation->value_count()};
        }
        const size_t coarsest = mesh.node_count * sizeof(ClusterNode) + mesh.coarsest.first_cluster * sizeof(Cluster);
        const ClusterNode root = node_at(mesh, 0);
        records.set(index, {.box_center = root.box_center,
                            .coarsest_offset = uint(coarsest / cluster_offset_unit),
                            .box_half_size = root.box_half_size,
                            .coarsest_count = mesh.coarsest.cluster_count,
                            .coarsest_sphere = mesh.coarsest.lod_sphere,
                            .root = entry.block->address().value,
                            .coarsest_error = mesh.coarsest.lod_error,
                            .lone_levels = count_lone_levels(mesh)});
    }
    depths_.insert(entry.tree_depth);
    entries_[index] = std::move(entry);
}

void Meshes::require(MeshId id) {
    Entry& entry = (*this)[id];
    if (entry.unfinished) std::exchange(entry.unfinished, nullptr)->finish(entry.block);
}

Meshes::Rest Meshes::add_posed(MeshId id, MeshId source) {
    claim(id);
    require(source);
    Entry entry = (*this)[source];
    if (!entry.rest) fail("mesh {} has no skin and no morph targets, so it cannot be posed", uint(source));
    const Rest rest = *std::exchange(entry.rest, {});
    entry.source = source;
    entry.users = 0;
    entry.instance_flags |= instance_posed;
    ++(*this)[source].users;
    records.set(uint(id), MeshRecord(records[uint(source)]));
    depths_.insert(entry.tree_depth);
    entries_[uint(id)] = std::move(entry);
    return rest;
}

void Meshes::set_pose(MeshId id, const Box& bounds, const PoseRecord& pose) {
    // A pose that has overflowed must not spoil the box of the cell that it shares with others.
    const dvec3 magnitude = glm::abs(bounds.min) + glm::abs(bounds.max);
    const bool finite = glm::all(glm::lessThan(magnitude, dvec3(largest_posed_coordinate)));
    const Box& box = (*this)[id].bounds = finite ? bounds : Box{dvec3(0), dvec3(0)};
    MeshRecord record = records[uint(id)];
    record.box_center = box.center();
    record.box_half_size = box.half_size();
    record.pose = pose;
    (*this)[id].pose_revision = ++pose_revisions_;
    records.set(uint(id), record);
}

void Meshes::remove(MeshId id) {
    const Entry& entry = (*this)[id];
    if (entry.users > 0) fail("mesh {} cannot be removed while instances use it", uint(id));
    if (entry.source) --(*this)[*entry.source].users;
    depths_.erase(depths_.find(entry.tree_depth));
    entries_[uint(id)].reset();
}

bool Meshes::contains(MeshId id) const {
    return uint(id) < entries_.size() && entries_[uint(id)];
}

Meshes::Entry& Meshes::operator[](MeshId id) {
    if (!contains(id)) fail("there is no mesh {}", uint(id));
    return *entries_[uint(id)];
}

}  // namespace oriel
