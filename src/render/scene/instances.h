#pragma once

#include "render/scene/materials.h"
#include "render/scene/meshes.h"

namespace oriel {

/// The instances of all worlds, in cells of neighbours that culling accepts or rejects together.
class InstanceStore {
public:
    InstanceStore(Meshes& meshes, Materials& materials) : meshes_(meshes), materials_(materials) {}

    void add_world(WorldId id);
    void remove_world(WorldId id);
    void add(WorldId world, std::span<const InstanceProxy> proxies);
    void move(InstanceId id, const dmat4& world_from_object);
    void remove(InstanceId id);

    /// Refits the cells that changed.
    void update_cells();

    /// Throws if there is no such world.
    std::uint64_t triangle_count(WorldId id) { return world(id).triangle_count; }
    /// How many instances there are of each combination of master material, masking and sidedness, as flags.
    const std::map<uint, size_t>& kinds() const { return kinds_; }

    Table<Instance> instances;
    Table<Cell> cells;

private:
    struct World {
        std::set<uint> cells_with_room;
        std::uint64_t triangle_count = 0;
    };
    struct CellState {
        WorldId world{};
        std::uint64_t occupied = 0;  // a bit for each slot
        bool changed = false;
    };

    World& world(WorldId id);
    uint slot_of(InstanceId id) const;
    uint open_cell(WorldId world);
    void insert(uint cell, const InstanceProxy& proxy);
    void touch(uint cell);

    Meshes& meshes_;
    Materials& materials_;
    std::map<WorldId, World> worlds_;
    std::vector<CellState> cell_states_;
    std::vector<uint> free_cells_;
    std::vector<uint> changed_cells_;
    std::vector<uint> slots_;      // by instance id
    std::vector<InstanceId> ids_;  // by slot
    std::map<uint, size_t> kinds_;
};

}  // namespace oriel
