#pragma once

#include <map>
#include <unordered_set>

#include "proxy/upcoming_materials.h"
#include "scene/world/mesh_renderer.h"

namespace oriel::scene {

/// Knows which kinds of material a renderer has pipelines for, and lists the others for it to prepare. See `kind_of`.
class MaterialGate {
public:
    /// Call it before each sending. Unless `may_defer`, the gate admits everything.
    void begin(bool may_defer);

    /// False if an entity with this mesh renderer should wait. Unless it `can_wait`, its kinds count as known.
    bool admits(const FrozenMeshRenderer& mesh_renderer, bool can_wait);

    /// Changes whenever entities that were refused may be admitted.
    std::uint64_t round() const { return round_; }

    /// What the renderer should prepare; null if there is nothing. It stays the same until it is ready.
    std::shared_ptr<UpcomingMaterials> upcoming();

    uint held_entities = 0;  // in the worlds of this sending

private:
    bool may_defer_ = false;
    std::uint64_t round_ = 0;
    std::unordered_set<std::uint64_t> known_;
    std::map<std::uint64_t, std::shared_ptr<const MaterialData>> refused_;  // in this round, by kind
    std::unordered_set<const FrozenMeshRenderer*> admitted_;                // in this sending
    std::shared_ptr<UpcomingMaterials> upcoming_;
};

}  // namespace oriel::scene
