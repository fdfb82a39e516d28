#include "scene/sync/extractor.h"

#include <utility>

#include "scene/sync/trails.h"
#include "scene/world/chunks.h"

namespace oriel::scene {

template <class Visit>
void Extractor::for_each_instance(const Node& node, const Proxy& proxy, const Visit& visit) {
    const auto& [frozen, resolved] = *proxy.mesh_renderer;
    const FlatModel& flat = *frozen.flat;
    uint next_instance = proxy.first_instance;
    uint next_posed_mesh = proxy.first_posed_mesh;
    for (std::size_t index = 0; index < flat.parts.size(); ++index) {
        const ModelPart& part = flat.parts[index];
        const MeshId mesh = part.deforms ? MeshId(next_posed_mesh++) : resolved.parts[index].mesh;
        for (uint copy = 0; copy < proxy.copy_count; ++copy) {
            const uint object = node.first_id + copy * uint(flat.pieces.size()) + part.piece;
            visit(InstanceIds{InstanceId(next_instance++), mesh, resolved.parts[index].material, object}, part, copy);
        }
    }
}

/// Gives back a proxy's ids and assets. Call it once its instances have been removed.
void Extractor::forget(Proxy& proxy) {
    if (!proxy.mesh_renderer) return;
    const uint posed = proxy.mesh_renderer->second.deforming_parts;
    for (uint i = 0; i < posed; ++i) {
        channel_.commands.emplace_back(command::RemoveMesh{MeshId(proxy.first_posed_mesh + i)});
    }
    channel_.assets.mesh_ids.give_back(proxy.first_posed_mesh, posed);
    channel_.instance_ids.give_back(proxy.first_instance, proxy.instance_count());
    channel_.assets.release(*proxy.mesh_renderer);
    proxy = {};
}

/// True if an entity's instances still stand for the same parts and copies, so that they can keep their motion.
bool Extractor::can_rebind_materials(const World& world, uint entity, const Proxy& proxy) {
    const Node& node = world[entity];
    if (!proxy.mesh_renderer || !node.mesh_renderer || proxy.generation != node.generation) return false;
    const FrozenMeshRenderer& before = proxy.mesh_renderer->first;
    const FrozenMeshRenderer& now = world.mesh_renderer(entity);
    return before.source.model == now.source.model && before.flat->parts.size() == now.flat->parts.size() &&
           proxy.copy_count == node.copy_count();
}

bool Extractor::admit(const World& world, uint entity, bool can_wait) {
    if (channel_.gate.admits(world.mesh_renderer(entity), can_wait && has_sent_)) return true;
    held_.insert(entity);
    return false;
}

void Extractor::retry_held(World& world, std::vector<uint>& remade) {
    const bool is_new_round = std::exchange(gate_round_, channel_.gate.round()) != channel_.gate.round();
    if (held_.empty()) return;
    for (const uint entity : remade) held_.erase(entity);
    if (!is_new_round) return;
    remade.insert(remade.end(), held_.begin(), held_.end());
    held_.clear();
    // Their shadows were drawn again when they changed, which was too soon.
    for (uint slot = 0; slot < world.lights().slots().size(); ++slot) changes_->disturbed.mark(slot, change::light);
}

void Extractor::rebind_materials(const World& world, std::span<const uint> entities) {
    command::RebindMaterials command;
    Batches batches;
    for (const uint entity : entities) {
        const Node& node = world[entity];
        Proxy& proxy = proxies_[entity];
        // An entity that is held back keeps its earlier materials, but follows all its other changes.
        if (admit(world, entity, proxy.mesh_renderer->first.flat == world.mesh_renderer(entity).flat)) {
            AssetCache::Entry& mesh_renderer = channel_.assets.acquire(world.mesh_renderer(entity));
            channel_.assets.release(*std::exchange(proxy.mesh_renderer, &mesh_renderer));
        }
        const InstanceState state = world.state(entity);
        for_each_instance(node, proxy, [&](const InstanceIds& ids, const ModelPart&, uint) {
            command.entries.push_back({ids.instance, ids.mesh, ids.material, ids.object, state});
        });
        const PosedEntity now{node.world_from_entity(), world.model_pose(entity), node.copies()};
        add_poses(proxy, now, batches);
        add_moves(proxy, now, true, batches);
    }
    channel_.commands.emplace_back(std::move(command));
    post(batches);
}

void Extractor::remake(const World& world, std::span<const uint> entities) {
    std::vector<Command>& commands = channel_.commands;
    std::vector<InstanceId> removed;
    std::size_t instance_count = 0;
    for (const uint entity : entities) {
        const Proxy& proxy = proxies_[entity];
        for (uint i = 0; i < proxy.instance_count(); ++i) removed.push_back(InstanceId(proxy.first_instance + i));
        if (const FlatModel* flat = world.flat(entity))
            instance_count += flat->parts.size() * world[entity].copy_count();
    }
    // New entities may be replacing those that go, and must then leave no gap.
    const bool can_wait = removed.empty();
    if (!removed.empty()) commands.emplace_back(command::RemoveInstances{std::move(removed)});

    std::vector<InstanceProxy> instances;
    instances.reserve(instance_count);
    Batches batches;
    for (const uint entity : entities) {
        const Node& node = world[entity];
        Proxy& proxy = proxies_[entity];
        AssetCache::Entry* mesh_renderer = node.mesh_renderer && admit(world, entity, can_wait)
                                               ? &channel_.assets.acquire(world.mesh_renderer(entity))
                                               : nullptr;
        forget(proxy);
        if (!mesh_renderer) continue;
        proxy = {.mesh_renderer = mesh_renderer, .copy_count = node.copy_count(), .generation = node.generation};
        proxy.first_instance = channel_.instance_ids.take(proxy.instance_count());
        proxy.first_posed_mesh = channel_.assets.mesh_ids.take(mesh_renderer->second.deforming_parts);

        const std::vector<ModelPart>& parts = mesh_renderer->first.flat->parts;
        uint next_posed_mesh = proxy.first_posed_mesh;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            if (!parts[index].deforms) continue;
            commands.emplace_back(
                command::AddPosedMesh{MeshId(next_posed_mesh++), mesh_renderer->second.parts[index].mesh});
        }
        const PosedEntity now{node.world_from_entity(), world.model_pose(entity), node.copies()};
        const InstanceState state = world.state(entity);
        for_each_instance(node, proxy, [&](const InstanceIds& ids, const ModelPart& part, uint copy) {
            instances.push_back({ids.instance, ids.mesh, ids.material, ids.object, part.primitive,
                                 now.world_from_copy(copy) * now.model_pose.pieces[part.piece].model_from_piece,
                                 state});
        });
        add_poses(proxy, now, batches);
    }
    post(batches);
    if (!instances.empty()) commands.emplace_back(command::AddInstances{id_, std::move(instances)});
}

void Extractor::add_poses(const Proxy& proxy, const PosedEntity& moment, Batches& batches) const {
    if (proxy.mesh_renderer->second.deforming_parts == 0) return;
    const std::vector<ModelPart>& parts = proxy.mesh_renderer->first.flat->parts;
    uint next_mesh = proxy.first_posed_mesh;
    uint last_piece = ~0u;
    uint first_value = 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const uint piece = parts[index].piece;
        if (!parts[index].deforms) continue;
        const auto mesh = MeshId(next_mesh++);
        if (moment.since && moment.model_pose.pieces[piece].changed_at <= *moment.since) continue;
        if (!batches.poses) {
            batches.poses = channel_.poses.take();
            batches.poses->entries.clear();
            batches.poses->values.clear();
        }
        std::vector<float>& values = batches.poses->values;
        if (std::exchange(last_piece, piece) != piece) {
            const std::span<const float> own = moment.model_pose.values_of(piece);
            first_value = uint(values.size());
            values.insert(values.end(), own.begin(), own.end());
        }
        batches.poses->entries.push_back({mesh, first_value, moment.model_pose.part_bounds[index]});
    }
}

void Extractor::add_moves(const Proxy& proxy, const PosedEntity& moment, bool moved, Batches& batches) const {
    const std::vector<ModelPart>& parts = proxy.mesh_renderer->first.flat->parts;
    for (uint index = 0; index < parts.size(); ++index) {
        const ModelPose::PiecePose& piece = moment.model_pose.pieces[parts[index].piece];
        if (!moved && moment.since && piece.changed_at <= *moment.since) continue;
        if (!batches.moves) {
            batches.moves = channel_.moves.take();
            batches.moves->ids.clear();
            batches.moves->transforms.clear();
        }
        for (uint copy = 0; copy < proxy.copy_count; ++copy) {
            const dmat4 transform = moment.world_from_copy(copy) * piece.model_from_piece;
            batches.moves->ids.push_back(InstanceId(proxy.first_instance + index * proxy.copy_count + copy));
            // World::check_reach has seen to it that floats hold it.
            batches.moves->transforms.push_back(make_instance_transform(transform).value_or(InstanceTransform{}));
        }
    }
}

void Extractor::post(const Batches& batches) {
    if (batches.poses) channel_.commands.emplace_back(command::PoseMeshes{batches.poses});
    if (batches.moves) channel_.commands.emplace_back(command::MoveInstances{batches.moves});
}

void Extractor::send_lights(const LightSet& lights) {
    lights_.resize(lights.slots().size());
    for (const uint slot : changes_->lights.changed) {
        std::optional<LightId>& id = lights_[slot];
        if (const std::optional<PlacedLight>& placed = lights.slots()[slot]) {
            if (!id) id = channel_.light_ids.take();
            channel_.commands.emplace_back(
                command::SetLight{id_, *id, placed->light, placed->world_from_light, placed->housing});
        } else if (id) {
            channel_.commands.emplace_back(command::RemoveLight{id_, *id});
            channel_.light_ids.give_back(*id);
            id.reset();
        }
    }
    std::vector<LightId> disturbed;
    for (const uint slot : changes_->disturbed.changed) {
        if (const std::optional<LightId>& id = lights_[slot]) disturbed.push_back(*id);
    }
    if (!disturbed.empty()) channel_.commands.emplace_back(command::DisturbLights{id_, std::move(disturbed)});
    changes_->lights.clear();
    changes_->disturbed.clear();
}

void Extractor::send_time(double seconds) {
    if (std::exchange(seconds_, seconds) != seconds) channel_.commands.emplace_back(command::SetTime{id_, seconds});
}

Extractor::Changes Extractor::gather_changes(World& world) {
    ChangeLog& log = changes_->entities;
    proxies_.resize(world.end());
    const auto gather = [&](std::span<const uint> chunk, Changes::Chunk& gathered) {
        for (std::size_t place = 0; place < chunk.size(); ++place) {
            if (place + prefetch_distance < chunk.size()) {
                world.prefetch(chunk[place + prefetch_distance]);
                __builtin_prefetch(&proxies_[chunk[place + prefetch_distance]]);
            }
            const uint entity = chunk[place];
            const std::uint8_t changes = std::exchange(log.bits[entity], 0);
            const Proxy& proxy = proxies_[entity];
            if (changes & change::components) gathered.with_components.push_back(entity);
            if (changes & change::render_state) gathered.remade.push_back(entity);
            if (!proxy.mesh_renderer && world.landform(entity)) gathered.has_landforms = true;
            if ((changes & change::render_state) || !proxy.mesh_renderer) continue;
            const Node& node = world[entity];
            for (uint i = 0; (changes & change::dynamic_data) && i < proxy.instance_count(); ++i) {
                gathered.states.push_back({InstanceId(proxy.first_instance + i), world.state(entity)});
            }
            if (!(changes & (change::transform | change::pose))) continue;
            const PosedEntity now{node.world_from_entity(), world.model_pose(entity), node.copies(), revision_};
            add_poses(proxy, now, gathered.batches);
            add_moves(proxy, now, changes & change::transform, gathered.batches);
        }
    };
    Changes changes{for_chunks<Changes::Chunk>(log.changed, gather), world.end_revision()};
    log.changed.clear();
    return changes;
}

void Extractor::send_changes(World& world, Changes changes) {
    const std::size_t sent_before = channel_.commands.size();
    if (std::exchange(changes_->environment, false)) {
        channel_.commands.emplace_back(command::SetWorld{id_, world.environment()});
    }
    send_time(world.time());
    for (const std::weak_ptr<const FlatModel>& model : std::exchange(changes_->coming, {})) {
        if (const auto flat = model.lock()) channel_.assets.preload(flat);
    }
    std::vector<uint> remade;
    for (Changes::Chunk& gathered : changes.chunks) {
        post(gathered.batches);
        for (const uint entity : gathered.with_components)
            components_.send(entity, world[entity], world.serial(entity));
        captures_are_stale_ |= gathered.has_landforms || !gathered.remade.empty();
        remade.insert(remade.end(), gathered.remade.begin(), gathered.remade.end());
        if (gathered.states.empty()) continue;
        channel_.commands.emplace_back(command::SetInstanceStates{std::move(gathered.states)});
    }
    retry_held(world, remade);
    const auto others = std::ranges::stable_partition(
        remade, [&](uint entity) { return can_rebind_materials(world, entity, proxies_[entity]); });
    if (others.size() < remade.size()) rebind_materials(world, {remade.begin(), others.begin()});
    if (!others.empty()) remake(world, others);
    if (!changes_->lights.changed.empty() || !changes_->disturbed.changed.empty()) send_lights(world.lights());
    revision_ = changes.revision;
    has_sent_ = true;
    channel_.gate.held_entities += uint(held_.size());
    captures_are_stale_ |= channel_.commands.size() > sent_before;
}

void Extractor::send_trails(const World& world, bool is_still) {
    for (const uint entity : std::exchange(with_trails_, {}))
        components_.send(entity, world[entity], world.serial(entity));
    if (!is_still) return;
    for (const uint entity : world.holders<component::Particles>()) {
        const std::shared_ptr<const component::Particles> emitter = with_animated_past(world, entity);
        if (!emitter) continue;
        components_.send(entity, world[entity], world.serial(entity), {&component::Particles::component_type, emitter});
        with_trails_.push_back(entity);
    }
}

void Extractor::refresh_captures() {
    if (std::exchange(captures_are_stale_, false)) components_.recapture();
}

void Extractor::stream(World& world, StreamingStep& step) {
    for (const Box& box : landforms_.update(world, step)) {
        world.lights().for_each_reaching(box, [&](uint slot) { changes_->disturbed.mark(slot, change::light); });
    }
    if (!changes_->disturbed.changed.empty()) send_lights(world.lights());
}

void Extractor::remove() {
    landforms_.remove_all();
    channel_.commands.emplace_back(command::RemoveWorld{id_});
    for (Proxy& proxy : proxies_) forget(proxy);
    components_.release_assets();
    for (const std::optional<LightId>& id : lights_) {
        if (id) channel_.light_ids.give_back(*id);
    }
}

}  // namespace oriel::scene
