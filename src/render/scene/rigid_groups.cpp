#include "render/scene/rigid_groups.h"

#include <algorithm>

namespace oriel {
namespace {

bool are_equal(const InstanceTransform& one, const InstanceTransform& other) {
    return std::ranges::equal(one.rows, other.rows) && one.position_low == other.position_low;
}

}  // namespace

void RigidGroups::add(const MoveBatch& arrivals) {
    const auto& [ids, transforms] = arrivals;
    for (std::size_t first = 0, end = 1; first < ids.size(); first = end++) {
        while (end < ids.size() && are_equal(transforms[end], transforms[first])) ++end;
        const Group group = end - first > 1 ? Group{++count_, end - first} : Group{};
        for (std::size_t index = first; index < end; ++index) {
            const auto id = std::size_t(ids[index]);
            if (group.number != 0 && id >= groups_.size()) groups_.resize(id + 1);
            if (id < groups_.size()) groups_[id] = group;
        }
    }
}

std::vector<InstanceId> RigidGroups::move(const MoveBatch& moves) {
    const auto& [ids, transforms] = moves;
    std::vector<InstanceId> parted;
    for (std::size_t first = 0, end = 1; first < ids.size() && !groups_.empty(); first = end++) {
        const std::uint64_t group = group_of(ids[first]);
        if (group == 0) continue;
        while (end < ids.size() && group_of(ids[end]) == group && are_equal(transforms[end], transforms[first])) ++end;
        if (end - first == groups_[uint(ids[first])].size) continue;
        for (std::size_t index = first; index < end; ++index) groups_[uint(parted.emplace_back(ids[index]))] = {};
    }
    return parted;
}

}  // namespace oriel
