#pragma once

#include <array>
#include <bit>
#include <vector>

#include "scene/world/transform.h"

namespace oriel::scene {

/// Changes to transforms that have not yet been applied to their nodes. All the changes of one entity lie in one list,
/// in order, so different lists can be applied in parallel.
class TransformEdits {
public:
    enum Property : uint { position, scale, rotation_xyz, rotation_w };

    struct Edit {
        dvec3 value;
        uint entity;
        Property property;

        void apply_to(LocalTransform& transform) const {
            if (property == position) transform.position = value;
            if (property == scale) transform.scale = value;
            if (property == rotation_xyz) transform.rotation = dvec4(value, 0);
            if (property == rotation_w) transform.rotation.w = value.x;
        }
    };

    static constexpr uint list_count = 64;

    void add(uint entity, Property property, const dvec3& value) {
        constexpr uint neighbours = 1024;  // this many entities share a list, and so a core's cache
        const uint list = entity / neighbours % list_count;
        std::vector<Edit>& edits = lists_[list];
        // Other cores read these lines last, and a store would wait to get each back.
        constexpr std::size_t ahead = 24;
        if (edits.size() + ahead < edits.capacity()) __builtin_prefetch(edits.data() + edits.size() + ahead, 1);
        edits.emplace_back(value, entity, property);
        used_ |= std::uint64_t{1} << list;
        ++size_;
    }

    void add_rotation(uint entity, const dvec4& rotation) {
        add(entity, rotation_xyz, dvec3(rotation));
        add(entity, rotation_w, dvec3(rotation.w));
    }

    std::size_t size() const { return size_; }
    const std::vector<Edit>& list(std::size_t index) const { return lists_[index]; }
    /// A bit for each list that is not empty.
    std::uint64_t used() const { return used_; }

    void clear() {
        for (; used_ != 0; used_ &= used_ - 1) lists_[std::countr_zero(used_)].clear();
        size_ = 0;
    }

private:
    std::array<std::vector<Edit>, list_count> lists_;
    std::uint64_t used_ = 0;
    std::size_t size_ = 0;
};

}  // namespace oriel::scene
