#pragma once

#include "gpu/graph.h"
#include "render/scene/decal_data.h"
#include "render/scene/materials.h"

namespace oriel {

/// The decals of every world, as one table in which each world's lie in their order.
class DecalStore {
public:
    struct WorldDecals {
        DecalRun run{};
        Box reach;
    };

    explicit DecalStore(Materials& materials) : materials_(materials) {}

    /// Ignores the commands that are not about decals.
    void apply(const Command& command);

    /// Sends the rows that have changed. What follows holds for this graph.
    void prepare(gpu::Graph& graph, gpu::Uploader& uploader);

    /// Absent if there are no decals.
    gpu::Buffer records() const { return records_in_graph_; }
    WorldDecals of(WorldId world) const;
    /// This holds at any time.
    bool has_any(WorldId world) const {
        const auto first = keys_.lower_bound({world, DecalId{}});
        return first != keys_.end() && first->first.first == world;
    }

private:
    using Key = std::tuple<WorldId, int, uint, DecalId>;  // with its order and its rank

    struct Held {
        MaterialId material{};
        std::optional<DecalRecord> record;  // nothing if its box is flat
        Box reach;
    };

    void set(const command::SetDecal& command);
    /// False if there is none.
    bool remove(WorldId world, DecalId id);
    void arrange();

    Materials& materials_;
    std::map<Key, Held> ordered_;
    std::map<std::pair<WorldId, DecalId>, Key> keys_;
    bool is_arranged_ = true;
    std::map<WorldId, WorldDecals> worlds_;
    Table<DecalRecord> records_;
    gpu::Buffer records_in_graph_;
};

}  // namespace oriel
