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

    /// Whether it may shine on something in a box. It errs toward true, near the rim of a cone.
    bool reaches(const Box& box) const;

    /// A box around all that it reaches; empty if that has no end.
    Box reach() const;
};

/// The lights of a world, indexed by where they shine.
class LightSet {
public:
    uint add(const PlacedLight& light);
    /// False if it was the same already.
    bool set(uint slot, const PlacedLight& light);
    void remove(uint slot);

    uint count() const { return count_; }
    /// By slot; a free one is empty.
    const std::vector<std::optional<PlacedLight>>& slots() const { return slots_; }

    /// Call it between a change and `for_each_reaching`, which threads may then share.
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

/// 0 from inside.
double distance_to(const Box& box, const dvec3& point);

}  // namespace oriel::scene
