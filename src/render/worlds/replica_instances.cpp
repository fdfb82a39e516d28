#include "render/worlds/replica_instances.h"

#include "render/worlds/replica_trees.h"
#include "shaders/place_slots.h"

namespace oriel {
namespace {

/// Gives a table room for the scene's rows and for those of the replicas, and copies the former. Some may be missing.
void extend(gpu::Graph& graph, gpu::SharedBuffer& table, gpu::Buffer shared, std::uint64_t shared_bytes,
            std::uint64_t own_bytes) {
    if (!table || table->size() != shared_bytes + own_bytes) {
        table = std::make_shared<gpu::BufferResource>(graph.device(), shared_bytes + own_bytes);
    }
    const gpu::Buffer target = graph.import(table);
    const std::uint64_t copied = std::min(shared.size / sizeof(uint) * sizeof(uint), shared_bytes);
    if (copied > 0) graph.copy("worlds.share", shared.slice(0, copied), target.slice(0, copied));
    if (copied < shared_bytes) graph.fill("worlds.share", target.slice(copied, shared_bytes - copied), 0);
}

}  // namespace

gpu::Buffer upload_nodes(gpu::Graph& graph, const ReplicaLayout& layout) {
    std::vector<NodeRecord> records;
    for (const ReplicaLayout::Node& node : layout.nodes) {
        const Traits& traits = node.state.traits;
        records.push_back({node.parent,
                           node.shape,
                           node.object_id,
                           node.state.casts_shadows,
                           {traits.rank_offset, traits.is_classed, 1, traits.visibility_layers}});
    }
    return records.empty() ? gpu::Buffer{} : graph.upload("worlds.nodes", records);
}

ReplicaInstances::ReplicaInstances(uint replica_count, const dvec3& anchor, bool keeps_previous, bool has_object_frames)
    : replica_count_(replica_count),
      keeps_previous_(keeps_previous),
      has_object_frames_(has_object_frames),
      buffers_{.anchor = anchor} {}

void ReplicaInstances::list_parts(GpuScene& scene, RayScene* rays, const ReplicaLayout& layout) {
    slots_.clear();
    for (uint node = 0; node < layout.nodes.size(); ++node) {
        for (uint part = 0; part < layout.nodes[node].slot_count; ++part) slots_.push_back({node, part});
    }
    shapes_.clear();
    for (const auto& [first_part, part_count, takes_material, size] : layout.shapes) {
        shapes_.push_back({first_part, part_count, takes_material, size});
    }
    parts_.clear();
    std::vector<MeshId> meshes;
    for (const ReplicaLayout::Part& part : layout.parts) {
        const InstanceStore::Shown prototype = scene.instances().describe(part.prototype);
        meshes.push_back(prototype.mesh);
        parts_.push_back({.node_from_part = to_affine(part.node_from_part),
                          .earlier_node_from_part = to_affine(part.earlier_node_from_part),
                          .owner_from_space = to_affine(part.owner_from_space),
                          .prototype = prototype.slot,
                          .is_drawn = scene.meshes()[prototype.mesh].block != nullptr,
                          .link = part.link,
                          .owner = part.owner});
    }
    if (rays == nullptr) return;
    mesh_trees_ = rays->require(meshes);
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if (mesh_trees_[index]) parts_[index].root = mesh_trees_[index]->tree.root();
    }
}

void ReplicaInstances::bind_textures(gpu::Device& device, GpuScene& scene, const ReplicaLayout& layout) {
    std::vector<gpu::SharedImage> images;
    textures_.clear();
    for (const std::shared_ptr<const TextureData>& texture : layout.textures) {
        textures_.push_back(scene.materials().bind({texture}, images, device, scene.uploader()));
        scene.uploader().finish(images.back());
    }
    images_ = std::move(images);
}

void ReplicaInstances::arrange(gpu::FramePool& pool, gpu::Schedule schedule, GpuScene& scene, RayScene* rays,
                               const ReplicaLayout& layout) {
    list_parts(scene, rays, layout);
    bind_textures(pool.device(), scene, layout);
    if (std::exchange(buffers_.instance_count, uint(slots_.size())) != slots_.size()) buffers_.trees.reset();
    if (rays != nullptr && !buffers_.trees && !slots_.empty())
        shape_replica_trees(pool.device(), scene.uploader(), replica_count_, buffers_);

    gpu::Graph graph(pool, schedule);
    const SceneHandles shared = scene.prepare(graph);
    buffers_.first_instance = shared.cell_count * cell_capacity;
    first_material_ = scene.materials().records.size();
    const auto extend_by_rows = [&](gpu::SharedBuffer& table, gpu::Buffer source, uint shared_rows,
                                    std::uint64_t row_bytes) {
        if (!slots_.empty())
            extend(graph, table, source, shared_rows * row_bytes, row_bytes * slots_.size() * replica_count_);
    };
    extend_by_rows(buffers_.instances, shared.instances, buffers_.first_instance, sizeof(Instance));
    extend_by_rows(buffers_.tints, shared.tints, buffers_.first_instance, sizeof(InstanceTint));
    if (keeps_previous_)
        extend_by_rows(buffers_.previous, shared.previous, buffers_.first_instance, sizeof(PreviousTransform));
    if (layout.varies_materials)
        extend_by_rows(buffers_.materials, shared.materials, first_material_, sizeof(MaterialRecord));
    if (has_object_frames_) extend_by_rows(buffers_.object_frames, {}, 0, sizeof(ObjectFrame));
    graph.submit();
    scene.sent();
}

gpu::Buffer ReplicaInstances::place(gpu::Graph& graph, const SceneHandles& scene, const NodeTables& nodes) const {
    if (slots_.empty()) return {};
    const gpu::Buffer boxes = graph.create_buffer("replica boxes", slots_.size() * replica_count_ * sizeof(ReplicaBox));
    const gpu::Buffer slots = graph.upload("worlds.slots", slots_);
    const gpu::Buffer shapes = graph.upload("worlds.shapes", shapes_);
    const gpu::Buffer parts = graph.upload("worlds.parts", parts_);
    const gpu::Buffer textures = textures_.empty() ? gpu::Buffer{} : graph.upload("worlds.textures", textures_);
    const gpu::Buffer own_materials = buffers_.materials ? scene.materials : gpu::Buffer{};
    const SplitPosition anchor(buffers_.anchor);
    graph.compute("worlds.instances", shaders::place_slots, gpu::Threads{{slots_.size(), replica_count_, 1}},
                  [=, first_material = first_material_](gpu::Pass& pass) {
                      return PlaceSlotsParameters{.nodes = nodes.read(pass),
                                                  .slots = pass.read(slots),
                                                  .shapes = pass.read(shapes),
                                                  .parts = pass.read(parts),
                                                  .textures = pass.read(textures),
                                                  .meshes = pass.read(scene.meshes),
                                                  .shared_materials = pass.read(scene.materials),
                                                  .instances = pass.modify(scene.instances),
                                                  .tints = pass.modify(scene.tints),
                                                  .previous = pass.modify(scene.previous),
                                                  .materials = pass.modify(own_materials),
                                                  .object_frames = pass.write(scene.object_frames),
                                                  .boxes = pass.write(boxes),
                                                  .anchor_high = anchor.high,
                                                  .slot_count = scene.replica_instance_count,
                                                  .anchor_low = anchor.low,
                                                  .first_instance = scene.first_replica_instance,
                                                  .first_material = first_material,
                                                  .step = scene.step};
                  });
    return boxes;
}

}  // namespace oriel
