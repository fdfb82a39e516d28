#pragma once

#include <set>

#include "asset/model/model.h"
#include "scene/sync/id_pools.h"
#include "scene/world/box_tree.h"

namespace oriel::scene {

struct PlacedLight {
    LightData light;
    dmat4 world_from_light{1};  // without scale
    uint entity = 0;
    std::optional<Box> housing;  // see command::SetLight

    bool operator==(const PlacedLight&) const = default;

    /// True if the light may shine on something in a box. Near the rim of a cone it errs toward true.
    bool reaches(const Box& box) const;

    /// A box around all that the light reaches. It is empty for a light of unlimited range.
    Box reach() const;
};

/// The lights of a world, indexed by where they shine.
class LightSet {
public:
    uint add(const PlacedLight& light);
    /// Replaces the light in a slot. Returns false if nothing has changed.
    bool set(uint slot, const PlacedLight& light);
    void remove(uint slot);

    uint count() const { return count_; }
    /// The lights by slot. A free slot is empty.
    const std::vector<std::optional<PlacedLight>>& slots() const { return slots_; }

    /// Call this between any change and `for_each_reaching`, which several threads may then call at once.
    void update_index() { index_.update(boxes_); }
    void for_each_reaching(const Box& box, const std::function<void(uint slot)>& visit) const;

private:
    std::vector<std::optional<PlacedLight>> slots_;
    std::vector<Box> boxes_;
    std::set<uint> endless_;
    BoxTree index_;
    IdPool<uint> free_slots_;
    uint count_ = 0;
};

bool overlap(const Box& a, const Box& b);

/// The distance from a point to a box, which is 0 inside the box.
double distance_to(const Box& box, const dvec3& point);

}  // namespace oriel::scene
