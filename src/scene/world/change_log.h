#pragma once

#include <vector>

#include "base/math.h"

namespace oriel::scene {

/// What has changed about an entity, as bits.
namespace change {
constexpr std::uint8_t transform = 1 << 0;
constexpr std::uint8_t pose = 1 << 1;
constexpr std::uint8_t dynamic_data = 1 << 2;  // the entity's InstanceState
constexpr std::uint8_t render_state = 1 << 3;  // the entity's instances must be made again
constexpr std::uint8_t light = 1 << 4;
constexpr std::uint8_t visibility = 1 << 5;  // also its name or class; descendants inherit this change
constexpr std::uint8_t components = 1 << 6;
}  // namespace change

/// The indices that have changed, each listed once, and the bits that say how each has changed.
struct ChangeLog {
    std::vector<std::uint8_t> bits;  // by index
    std::vector<uint> changed;

    void mark(uint index, std::uint8_t changes) {
        if (index >= bits.size()) bits.resize(index + std::size_t{1});
        if (bits[index] == 0) changed.push_back(index);
        bits[index] |= changes;
    }

    /// Lists the indices whose first bits several threads have set.
    void list(const std::vector<std::vector<uint>>& by_thread) {
        for (const std::vector<uint>& some : by_thread) changed.insert(changed.end(), some.begin(), some.end());
    }

    void clear() {
        for (const uint index : changed) bits[index] = 0;
        changed.clear();
    }
};

}  // namespace oriel::scene
