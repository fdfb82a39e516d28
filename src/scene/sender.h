#pragma once

#include <map>

#include "scene/world.h"

namespace oriel::scene {

/// Hands out dense ids, and reuses those given back.
template <class Id>
class IdPool {
public:
    Id take() {
        if (free_.empty()) return Id(next_++);
        const Id id = free_.back();
        free_.pop_back();
        return id;
    }
    void give_back(Id id) { free_.push_back(id); }

private:
    uint next_ = 0;
    std::vector<Id> free_;
};

/// Turns worlds into proxy commands for one renderer. Worlds that share a mesh or a material send it once.
class Sender {
public:
    WorldId add(const World& world);
    void set_environment(WorldId world, const Environment& environment);
    void remove(WorldId world);

    /// The commands since the last call.
    std::vector<Command> take_commands();

private:
    /// Meshes or materials, each with the number of worlds that use it.
    template <class Asset, class Id, class Add, class Remove>
    class Shared {
    public:
        using Uses = std::map<std::shared_ptr<const Asset>, Id>;  // of one world

        Id use(const std::shared_ptr<const Asset>& asset, Uses& uses, std::vector<Command>& commands);
        void release(const Uses& uses, std::vector<Command>& commands);

    private:
        struct Entry {
            Id id{};
            uint worlds = 0;
        };
        std::map<const Asset*, Entry> entries_;
        IdPool<Id> ids_;
    };
    using Meshes = Shared<ClusterMesh, MeshId, command::AddMesh, command::RemoveMesh>;
    using Materials = Shared<MaterialData, MaterialId, command::AddMaterial, command::RemoveMaterial>;

    struct SentWorld {
        Meshes::Uses meshes;
        Materials::Uses materials;
        std::vector<InstanceId> instances;
        std::vector<LightId> lights;
    };

    void add_instances(const Placement& placement, SentWorld& sent, std::vector<InstanceProxy>& instances);

    std::vector<Command> commands_;
    std::map<WorldId, SentWorld> worlds_;
    Meshes meshes_;
    Materials materials_;
    IdPool<WorldId> world_ids_;
    IdPool<InstanceId> instance_ids_;
    IdPool<LightId> light_ids_;
};

}  // namespace oriel::scene
