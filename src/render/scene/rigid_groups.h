#pragma once

#include "proxy/commands.h"

namespace oriel {

/// Remembers which instances have exactly one transform, as the parts of a model often do. Instances that arrive one
/// after another with the same transform form a group, which lasts while they move together.
class RigidGroups {
public:
    void add(const MoveBatch& arrivals);
    /// Returns the instances that have left their groups.
    std::vector<InstanceId> move(const MoveBatch& moves);

    /// A number that no other group has had, or 0 if the instance is alone.
    std::uint64_t group_of(InstanceId id) const { return uint(id) < groups_.size() ? groups_[uint(id)].number : 0; }

private:
    struct Group {
        std::uint64_t number = 0;
        std::size_t size = 0;  // when it was formed
    };

    std::vector<Group> groups_;  // by InstanceId, as far as the last that has had one
    std::uint64_t count_ = 0;
};

}  // namespace oriel
