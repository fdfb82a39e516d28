#include "scene/sender.h"

#include <utility>

namespace oriel::scene {

template <class Asset, class Id, class Add, class Remove>
Id Sender::Shared<Asset, Id, Add, Remove>::use(const std::shared_ptr<const Asset>& asset, Uses& uses,
                                               std::vector<Command>& commands) {
    Entry& entry = entries_[asset.get()];
    if (entry.worlds == 0) {
        entry.id = ids_.take();
        commands.emplace_back(Add{entry.id, asset});
    }
    if (uses.try_emplace(asset, entry.id).second) ++entry.worlds;
    return entry.id;
}

template <class Asset, class Id, class Add, class Remove>
void Sender::Shared<Asset, Id, Add, Remove>::release(const Uses& uses, std::vector<Command>& commands) {
    for (const auto& [asset, id] : uses) {
        if (--entries_.at(asset.get()).worlds != 0) continue;
        commands.emplace_back(Remove{id});
        ids_.give_back(id);
        entries_.erase(asset.get());
    }
}

WorldId Sender::add(const World& world) {
    const WorldId id = world_ids_.take();
    SentWorld& sent = worlds_[id];
    set_environment(id, world.environment);

    std::vector<InstanceProxy> instances;
    instances.reserve(world.instance_count);
    for (const Placement& placement : world.placements) add_instances(placement, sent, instances);
    if (!instances.empty()) commands_.emplace_back(command::AddInstances{id, std::move(instances)});

    for (const PlacedLight& placed : world.lights) {
        sent.lights.push_back(light_ids_.take());
        commands_.emplace_back(command::SetLight{id, sent.lights.back(), placed.light, placed.world_from_light});
    }
    return id;
}

void Sender::add_instances(const Placement& placement, SentWorld& sent, std::vector<InstanceProxy>& instances) {
    const FlatModel& flat = *placement.model;
    for (uint index = 0; index < flat.pieces.size(); ++index) {
        const Piece& piece = flat.pieces[index];
        const std::vector<ModelData::Primitive>& primitives = flat.primitives(piece);
        for (uint part = 0; part < primitives.size(); ++part) {
            const ModelData::Primitive& primitive = primitives[part];
            if (primitive.mesh->words.empty()) continue;
            const auto& material = placement.material ? placement.material : primitive.material;
            InstanceProxy instance{.mesh = meshes_.use(primitive.mesh, sent.meshes, commands_),
                                   .material = materials_.use(material, sent.materials, commands_),
                                   .object_id = placement.first_id + index,
                                   .part = part};
            for (const dmat4& world_from_copy : placement.world_from_copy) {
                instance.id = instance_ids_.take();
                instance.world_from_object = world_from_copy * piece.model_from_piece;
                instances.push_back(instance);
                sent.instances.push_back(instance.id);
                instance.object_id += uint(flat.pieces.size());
            }
        }
    }
}

void Sender::set_environment(WorldId world, const Environment& environment) {
    commands_.emplace_back(command::SetWorld{world, environment});
}

void Sender::remove(WorldId world) {
    const SentWorld& sent = worlds_.at(world);
    commands_.emplace_back(command::RemoveWorld{world});
    meshes_.release(sent.meshes, commands_);
    materials_.release(sent.materials, commands_);
    // In reverse, so that they are handed out again in their first order.
    for (auto id = sent.instances.rbegin(); id != sent.instances.rend(); ++id) instance_ids_.give_back(*id);
    for (auto id = sent.lights.rbegin(); id != sent.lights.rend(); ++id) light_ids_.give_back(*id);
    world_ids_.give_back(world);
    worlds_.erase(world);
}

std::vector<Command> Sender::take_commands() {
    return std::exchange(commands_, {});
}

}  // namespace oriel::scene
