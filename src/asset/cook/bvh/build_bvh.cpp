// Top-down, by the binned surface area heuristic (Wald 2007, "On fast construction of SAH-based bounding volume
// hierarchies"). A node splits its largest part until it has eight. The parts then take the slots in whose octants they
// lie, so that a ray finds their order from the signs of its direction (Ylitie, Karras and Laine 2017, "Efficient
// incoherent ray traversal on GPUs through compressed wide BVHs").
#include "asset/cook/bvh/build_bvh.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "base/parallel.h"

namespace oriel {
namespace {

constexpr std::size_t slot_count = 8;
constexpr std::size_t leaves_per_slot = 2;
constexpr int most_bins = 16;
/// The plane that splits a larger part is chosen from about this many of its items.
constexpr std::size_t sampled_items = 4096;

struct FloatBox {
    vec3 low{std::numeric_limits<float>::max()};
    vec3 high{std::numeric_limits<float>::lowest()};

    void add(const vec3& other_low, const vec3& other_high) {
        low = glm::min(low, other_low);
        high = glm::max(high, other_high);
    }
    double half_area() const {
        const dvec3 size = dvec3(high) - dvec3(low);
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
    vec3 center() const { return low * 0.5f + high * 0.5f; }
};

vec3 center_of(const BvhItem& item) {
    return item.low * 0.5f + item.high * 0.5f;
}

/// The items of a subtree.
struct Subtree {
    std::span<BvhItem> items;
    FloatBox box;
};

Subtree subtree_of(std::span<BvhItem> items) {
    Subtree subtree{items};
    for (const BvhItem& item : items) subtree.box.add(item.low, item.high);
    return subtree;
}

/// Equal bins along each axis, over the centres of some items.
class Binning {
public:
    explicit Binning(std::span<const BvhItem> items)
        : items_(items),
          stride_(items.size() / sampled_items + 1),
          count_(int(std::clamp<std::size_t>(items.size(), 4, most_bins))) {
        for (std::size_t i = 0; i < items.size(); i += stride_) centers_.add(center_of(items[i]), center_of(items[i]));
        scale_ = float(count_) / glm::max(centers_.high - centers_.low, 1e-30f);
    }

    int bin_of(const BvhItem& item, int axis) const {
        const float place = (center_of(item)[axis] - centers_.low[axis]) * scale_[axis];
        return place > 0 ? int(std::min(place, float(count_ - 1))) : 0;
    }

    int longest_axis() const {
        const vec3 size = centers_.high - centers_.low;
        return size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    }

    struct Plane {
        int axis = 0;
        int first_high_bin = 0;
        double cost = infinity;
    };
    /// Its cost is infinite if all centres coincide.
    Plane cheapest_plane() const {
        Plane best;
        for (int axis = 0; axis < 3; ++axis) {
            const Plane plane = centers_.high[axis] > centers_.low[axis] ? cheapest_along(axis) : Plane{};
            if (plane.cost < best.cost) best = plane;
        }
        return best;
    }

private:
    struct Bin {
        FloatBox box;
        uint count = 0;

        void add(const Bin& other) {
            box.add(other.box.low, other.box.high);
            count += other.count;
        }
        double cost() const { return count > 0 ? box.half_area() * count : infinity; }
    };

    Plane cheapest_along(int axis) const {
        std::array<Bin, most_bins> bins;
        for (std::size_t i = 0; i < items_.size(); i += stride_) {
            bins[bin_of(items_[i], axis)].add({{items_[i].low, items_[i].high}, 1});
        }
        std::array<double, most_bins> high_costs{};
        Bin high;
        for (int bin = count_ - 1; bin > 0; --bin) {
            high.add(bins[bin]);
            high_costs[bin] = high.cost();
        }
        Plane best;
        Bin low;
        for (int bin = 1; bin < count_; ++bin) {
            low.add(bins[bin - 1]);
            if (const double cost = low.cost() + high_costs[bin]; cost < best.cost) best = {axis, bin, cost};
        }
        return best;
    }

    std::span<const BvhItem> items_;
    std::size_t stride_;
    int count_;
    FloatBox centers_;
    vec3 scale_{0};
};

/// Reorders two or more items, and returns how many of them go to the low side.
std::size_t partition_items(std::span<BvhItem> items, bool in_halves) {
    if (items.size() == 2) return 1;
    const Binning binning(items);
    if (const Binning::Plane plane = in_halves ? Binning::Plane{} : binning.cheapest_plane(); plane.cost < infinity) {
        const auto is_low = [&](const BvhItem& item) {
            return binning.bin_of(item, plane.axis) < plane.first_high_bin;
        };
        return std::size_t(std::partition(items.begin(), items.end(), is_low) - items.begin());
    }
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(half), {},
                             [axis = binning.longest_axis()](const BvhItem& item) { return center_of(item)[axis]; });
    return half;
}

using Slots = std::array<Subtree, slot_count>;  // an unused one has no items

/// Gives each part the free slot that suits it best, the clearest cases first.
Slots assign_slots(std::span<Subtree> parts, const vec3& center) {
    std::array<std::array<float, slot_count>, slot_count> fits{};
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const vec3 offset = parts[part].box.center() - center;
        for (uint slot = 0; slot < slot_count; ++slot) {
            fits[part][slot] = glm::dot(offset, vec3(slot & 1, slot >> 1 & 1, slot >> 2) - 0.5f);
        }
    }
    Slots slots;
    for (std::size_t left = parts.size(); left > 0; --left) {
        std::optional<std::pair<std::size_t, uint>> best;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            for (uint slot = 0; slot < slot_count && !parts[part].items.empty(); ++slot) {
                if (!slots[slot].items.empty()) continue;
                if (!best || fits[part][slot] > fits[best->first][best->second]) best = {part, slot};
            }
        }
        if (best) slots[best->second] = std::exchange(parts[best->first], {});
    }
    return slots;
}

/// `in_halves` bounds the depth of what lies below, at the cost of its quality.
Slots split_node(const Subtree& whole, bool in_halves) {
    const auto urgency = [&](const Subtree& part) {
        const std::size_t count = part.items.size();
        return std::pair(std::min(count, leaves_per_slot + 1), in_halves ? double(count) : part.box.half_area());
    };
    Slots parts{whole};
    std::size_t count = 1;
    for (; count < slot_count; ++count) {
        Subtree& largest = *std::ranges::max_element(std::span(parts).first(count), {}, urgency);
        const std::span<BvhItem> items = largest.items;
        if (items.size() == 1) break;
        const std::size_t low = partition_items(items, in_halves);
        largest = subtree_of(items.first(low));
        parts[count] = subtree_of(items.subspan(low));
    }
    return assign_slots(std::span(parts).first(count), whole.box.center());
}

void append_node(const Slots& slots, BvhTopology& tree, std::vector<Subtree>& next_level) {
    uint node = 0;
    for (uint leaf = 0; leaf < leaves_per_slot; ++leaf) {
        for (uint slot = 0; slot < slot_count; ++slot) {
            const std::span<const BvhItem> items = slots[slot].items;
            if (items.size() <= leaf || items.size() > leaves_per_slot) continue;
            node |= 1u << (leaf * slot_count + slot);
            tree.leaves.push_back(items[leaf].leaf);
        }
    }
    for (uint slot = 0; slot < slot_count; ++slot) {
        if (slots[slot].items.size() <= leaves_per_slot) continue;
        node |= 1u << (leaves_per_slot * slot_count + slot);
        next_level.push_back(slots[slot]);
    }
    tree.nodes.push_back(node);
}

}  // namespace

BvhTopology build_bvh(std::vector<BvhItem> items) {
    BvhTopology tree;
    tree.leaves.reserve(items.size());
    std::vector<Subtree> level;
    if (!items.empty()) level.push_back(subtree_of(items));
    for (uint depth = 0; !level.empty(); ++depth) {
        // A part may keep nearly all of a node's items, and must then still fit in the levels that are left.
        const std::uint64_t room_below = std::uint64_t{leaves_per_slot} << 3 * (max_bvh_levels - 1 - depth);
        constexpr std::size_t items_per_job = 4096;
        std::vector<Slots> nodes(level.size());
        parallel_for_small(
            level.size(), [&](std::size_t i) { nodes[i] = split_node(level[i], level[i].items.size() > room_below); },
            divide_up(level.size() * items_per_job, items.size()));
        level.clear();
        for (const Slots& slots : nodes) append_node(slots, tree, level);
    }
    return tree;
}

}  // namespace oriel
