#include "render/scene/gpu_scene.h"

namespace oriel {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

gpu::SharedImage component_image_of(const Command& command, GpuScene& scene) {
    const auto* set = std::get_if<command::SetComponent>(&command);
    if (set == nullptr || !set->proxy.texture()) return nullptr;
    gpu::SharedImage image = scene.image_of(set->proxy.texture());
    scene.uploader().finish(image);
    return image;
}

}  // namespace

void GpuScene::apply(const Command& command) {
    decals_.apply(command);
    scatter_.apply(command);
    effects_.apply(command, component_image_of(command, *this));
    std::visit(Overloaded{
                   [&](const command::SetWorld& set) { instances_.add_world(set.world); },
                   [&](const command::RemoveWorld& remove) {
                       instances_.remove_world(remove.world);
                       clocks_.remove(remove.world);
                   },
                   [&](const command::SetTime& set) { clocks_.set(set.world, set.seconds, instances_.step()); },
                   [&](const command::AddMesh& add) { meshes_.add(add, device_, uploader_); },
                   [&](const command::RemoveMesh& remove) {
                       meshes_.remove(remove.id);
                       poses_.remove(remove.id);
                   },
                   [&](const command::AddPosedMesh& add) { poses_.add(add.id, add.source); },
                   [&](const command::PoseMeshes& pose) { poses_.set(pose.batch, instances_.step()); },
                   [&](const command::AddMaterial& add) {
                       materials_.add(add.id, *add.material, device_, uploader_, add.gradually);
                   },
                   [&](const command::UpdateMaterial& update) {
                       materials_.update(update.id, *update.material, device_, uploader_);
                       if (materials_[update.id].instance_flags & instance_shaped_by_material)
                           changes_.add_everything();
                   },
                   [&](const command::RemoveMaterial& remove) { materials_.remove(remove.id); },
                   [&](const command::AddInstances& add) { instances_.add(add.world, add.instances, add.cut); },
                   [&](const command::MoveInstances& move) { instances_.move(move.batch); },
                   [&](const command::SetInstanceStates& set) {
                       for (const auto& [id, state] : set.entries) instances_.set_state(id, state);
                   },
                   [&](const command::RebindMaterials& rebind) {
                       for (const auto& entry : rebind.entries) instances_.rebind_materials(entry);
                   },
                   [&](const command::BeginStep&) { instances_.begin_step(); },
                   [&](const command::RemoveInstances& remove) {
                       for (const InstanceId id : remove.ids) instances_.remove(id);
                   },
                   [&](const command::PaintTexture& paint) { strokes_.add(image_of(paint.texture), paint.stroke); },
                   [](const auto&) {},
               },
               command);
}

bool GpuScene::any_translucent() const {
    const auto is_translucent = [](const auto& kind) { return (kind.first & instance_translucent) != 0; };
    return std::ranges::any_of(instances_.kinds(), is_translucent) ||
           std::ranges::any_of(scatter_.kinds(), is_translucent);
}

SceneHandles GpuScene::prepare(gpu::Graph& graph, std::span<const uint> more_kinds) {
    materials_.sweep_captures();
    const gpu::Buffer meshes = graph.import(meshes_.records.send(device_, uploader_));
    const gpu::Buffer materials = graph.import(materials_.records.send(device_, uploader_));
    const InstanceTables tables = instances_.prepare(graph, meshes, materials, changes_);
    strokes_.prepare(graph, materials);
    const gpu::SharedBuffer scatter = scatter_.send();
    SceneHandles handles{.instances = tables.instances,
                         .cells = tables.cells,
                         .meshes = meshes,
                         .materials = materials,
                         .tints = graph.import(instances_.tints.send(device_, uploader_)),
                         .previous = tables.previous,
                         .posed = poses_.prepare(graph),
                         .scatter = scatter ? graph.import(scatter) : gpu::Buffer{},
                         .caster_boxes = tables.boxes,
                         .changes = tables.changes,
                         .scatter_cell_count = scatter_.cell_count(),
                         .step = instances_.step(),
                         .cell_count = instances_.cell_count(),
                         .tree_depth = meshes_.deepest_tree(),
                         .decals = &decals_,
                         .graph_shaders = &graph_shaders_,
                         .clocks = &clocks_,
                         .effects = &effects_,
                         .any_spreads = instances_.any_spreads() || scatter != nullptr,
                         .unused_textures = unused_textures};
    if (replicas != nullptr) {
        handles.instances = graph.import(replicas->instances);
        handles.tints = graph.import(replicas->tints);
        handles.previous = replicas->previous ? graph.import(replicas->previous) : gpu::Buffer{};
        if (replicas->materials) handles.materials = graph.import(replicas->materials);
        if (replicas->object_frames) handles.object_frames = graph.import(replicas->object_frames);
        handles.first_replica_instance = replicas->first_instance;
        handles.replica_instance_count = replicas->instance_count;
    }
    decals_.prepare(graph, uploader_);
    uploader_.flush();
    masters_.clear();
    std::map<uint, size_t> kinds = instances_.kinds();
    kinds.insert(scatter_.kinds().begin(), scatter_.kinds().end());
    for (const uint flags : more_kinds) kinds.try_emplace(flags);
    for (const auto& [flags, count] : kinds) {
        const uint master = master_in(flags);
        if (masters_.empty() || masters_.back().master != master) {
            masters_.push_back({.master = master, .graph = materials_.masters.graph_of(master)});
        }
        masters_.back().flags |= flags;
        (flags & instance_translucent ? handles.any_translucent : masters_.back().any_opaque) = true;
        if (flags & (instance_masked | instance_displaced) && !(flags & instance_translucent))
            handles.any_programmed = true;
        (flags & instance_double_sided ? handles.any_double_sided : handles.any_single_sided) = true;
    }
    graph_shaders_.sweep();
    handles.masters = masters_;
    return handles;
}

}  // namespace oriel
