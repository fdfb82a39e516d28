#pragma once

#include "render/scene/instance_updates.h"
#include "render/scene/materials.h"
#include "render/scene/meshes.h"
#include "render/scene/rigid_groups.h"

namespace oriel {

/// The instances of all worlds, in cells of neighbours that culling accepts or rejects together. Transforms pass
/// through to the GPU, and only it keeps them.
class InstanceStore {
public:
    InstanceStore(Meshes& meshes, Materials& materials) : meshes_(meshes), materials_(materials) {}

    void add_world(WorldId id);
    void remove_world(WorldId id);
    void add(WorldId world, std::span<const InstanceProxy> proxies, uint cut = 0);
    void move(const std::shared_ptr<const MoveBatch>& batch);
    void set_state(InstanceId id, const InstanceState& state);
    void rebind_materials(const command::RebindMaterials::Entry& entry);
    void remove(InstanceId id);
    void begin_step() { ++step_; }

    /// As GpuScene's functions of these names.
    InstanceTables prepare(gpu::Graph& graph, gpu::Buffer mesh_records, gpu::Buffer material_records,
                           ChangedBoxes& log);
    void sent();

    uint cell_count() const { return uint(cell_states_.size()); }
    uint step() const { return step_; }

    /// Throws if there is no such world.
    std::uint64_t triangle_count(WorldId id) { return world(id).triangle_count; }
    /// True if the world has triangles other than those of terrain.
    bool has_props(WorldId id) { return world(id).prop_triangle_count > 0; }

    /// How many instances there are of each combination of the flags that materials give.
    const std::map<uint, size_t>& kinds() const { return kinds_; }

    /// The instances of all worlds.
    struct Census {
        std::size_t terrain = 0;
        std::size_t others = 0;

        /// True if those others are too many to give their tree a new shape within a frame.
        bool is_crowded() const { return others > 4096; }
    };
    Census census() const;

    /// True if any instance has points or lines.
    bool any_spreads() const { return spread_count_ > 0; }
    /// Counts of what has happened to a world's instances, up to the last `prepare`.
    struct Revision {
        std::uint64_t restyles = 0;       // grows when one comes, goes, or changes in anything but its transform
        std::uint64_t changed_cells = 0;  // grows by each cell in which anything changes
        bool operator==(const Revision&) const = default;
    };
    Revision revision(WorldId id) { return world(id).revision; }

    struct Shown {
        uint slot = 0;
        MeshId mesh{};
        MaterialId material{};
        uint flags = 0;
        std::uint64_t rigid_group = 0;  // see RigidGroups
    };
    /// Describes any instance, shown or not.
    Shown describe(InstanceId id) const;
    /// The instances with triangles that the views of one cut see.
    std::vector<Shown> shown_in(WorldId id, uint cut);

    Table<InstanceTint> tints;  // by slot, as far as the last that has instance_tinted

private:
    struct World {
        std::set<std::pair<uint, uint>> cells_with_room;  // each after its cut
        std::set<uint> cells;
        std::uint64_t triangle_count = 0;
        std::uint64_t prop_triangle_count = 0;
        Revision revision;
    };

    /// The masks have a bit for each slot.
    struct CellState {
        std::uint64_t occupied = 0;
        std::uint64_t restyled = 0;
        std::uint64_t moved = 0;
        WorldId world{};
        uint cut = 0;
        bool changed = false;
    };

    struct Slot {
        InstanceId id{};
        MeshId mesh{};
        MaterialId material{};
        uint object_id = 0;
        uint flags = 0;
    };

    World& world(WorldId id);
    uint slot_of(InstanceId id) const;
    uint open_cell(WorldId world, uint cut);
    /// Changes a world's count of triangles. Only the cut of its first view is counted.
    void count_triangles(uint slot, uint flags, std::int64_t change);
    void insert(uint cell, const InstanceProxy& proxy);
    void bind_materials(uint slot, const command::RebindMaterials::Entry& entry, uint part);
    void unbind_materials(uint slot);
    void queue_moves(const std::shared_ptr<const MoveBatch>& batch, uint flag);
    bool join_last_run(const MoveBatch& batch, uint flag);
    void touch_moved_cells();
    CellState& touch(uint slot);

    Meshes& meshes_;
    Materials& materials_;
    std::unordered_map<WorldId, World> worlds_;
    std::vector<CellState> cell_states_;
    std::vector<uint> free_cells_;
    std::vector<uint> changed_cells_;
    std::vector<uint> slot_of_id_;
    std::vector<Slot> slots_;
    RigidGroups rigid_groups_;
    std::map<uint, size_t> kinds_;
    size_t spread_count_ = 0;
    std::vector<MoveRun> runs_;
    std::vector<std::uint64_t> moved_;  // by cell: the slots that the last run moves
    uint step_ = 1;                     // 0 is that of a slot that has never moved
    bool any_moved_ = false;
    InstanceUpdates updates_;
};

}  // namespace oriel
