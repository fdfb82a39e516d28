// Conty Estevez and Kulla 2018, "Importance sampling of many lights with adaptive tree splitting". A node is split by
// position or by direction, wherever the sum of intensity times extent times spread is least.
#include "render/path/light_tree.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <ranges>
#include <span>
#include <tuple>

#include "base/parallel.h"

namespace oriel {
namespace {

constexpr int light_bins = 8;
constexpr int split_axes = 6;  // three of position, and three of direction
/// Below this depth, nodes are split in halves, so that no walk is long.
constexpr uint deepest_free_split = 40;

/// Sums over some lights, which are enough to weigh a split.
struct LightSums {
    Box box;
    dvec3 facing{0};
    double intensity = 0;

    void add(const LightNode& light) {
        const dvec3 center = light.center;
        add({{center - double(light.radius), center + double(light.radius)},
             dvec3(light.axis) * (light.spread_cosine > -1 ? double(light.intensity) : 0),
             light.intensity});
    }
    void add(const LightSums& other) {
        box.add(other.box);
        facing += other.facing;
        intensity += other.intensity;
    }
    double cost() const {
        if (box.empty()) return infinity;
        const double disorder = 1 - glm::length(facing) / intensity;
        return intensity * glm::dot(box.half_size(), box.half_size()) * (1 + 3 * std::sqrt(std::max(disorder, 0.0)));
    }
};

float coordinate_of(const LightNode& light, int axis) {
    return axis < 3 ? light.center[axis] : light.axis[axis - 3];
}

/// Reorders two or more lights, and returns how many of them go to the first child.
std::size_t split_lights(std::span<LightNode> lights) {
    struct Cut {
        int axis = 0;
        float place = 0;
        double cost = infinity;
    } best;
    for (int axis = 0; axis < split_axes && lights.size() > 2; ++axis) {
        const auto along = [&](const LightNode& light) { return coordinate_of(light, axis); };
        const auto [low, high] = std::ranges::minmax(lights | std::views::transform(along));
        if (!(high - low > 1e-30f)) continue;
        std::array<LightSums, light_bins> bins;
        for (const LightNode& light : lights) {
            bins[std::min(int((along(light) - low) / (high - low) * light_bins), light_bins - 1)].add(light);
        }
        std::array<LightSums, light_bins> tails = bins;
        for (int bin = light_bins - 1; bin > 0; --bin) tails[bin - 1].add(tails[bin]);
        LightSums head;
        for (int bin = 1; bin < light_bins; ++bin) {
            head.add(bins[bin - 1]);
            const double cost = head.cost() + tails[bin].cost();
            if (cost < best.cost) best = {axis, glm::mix(low, high, float(bin) / light_bins), cost};
        }
    }
    const auto is_first = [&](const LightNode& light) { return coordinate_of(light, best.axis) < best.place; };
    const auto first =
        best.cost < infinity ? std::partition(lights.begin(), lights.end(), is_first) - lights.begin() : 0;
    return first > 0 && std::size_t(first) < lights.size() ? std::size_t(first) : lights.size() / 2;
}

/// The bounds of two or more lights.
LightNode enclose(std::span<const LightNode> lights) {
    LightSums sums;
    for (const LightNode& light : lights) sums.add(light);
    const double aligned = glm::length(sums.facing);
    LightNode node{.center = sums.box.center(),
                   .axis = aligned > 0 ? sums.facing / aligned : dvec3(0, 1, 0),
                   .spread_cosine = 1,
                   .intensity = float(sums.intensity),
                   .falloff_cosine = 1};
    for (const LightNode& light : lights) {
        const float cosine = std::clamp(glm::dot(node.axis, light.axis), -1.0f, 1.0f);
        const float own = light.spread_cosine;
        // The cosine of the sum of two angles, which stops at a half turn.
        const float spread = cosine + own > 0 ? cosine * own - std::sqrt((1 - cosine * cosine) * (1 - own * own)) : -1;
        node.radius = std::max(node.radius, glm::distance(node.center, light.center) + light.radius);
        node.spread_cosine = std::min(node.spread_cosine, spread);
        node.falloff_cosine = std::min(node.falloff_cosine, light.falloff_cosine);
        node.range = std::max(node.range, light.range);
        node.flags |= light.flags & node_has_shapes;
    }
    return node;
}

}  // namespace

std::vector<LightNode> build_light_tree(std::vector<LightNode> leaves) {
    std::ranges::stable_sort(leaves, {}, [](const LightNode& light) {
        return std::tuple(light.center.x, light.center.y, light.center.z, light.intensity, light.axis.x, light.axis.y,
                          light.axis.z);
    });
    struct Branch {
        std::span<LightNode> lights;
        uint parent = 0;
        std::size_t first_count = 0;
    };
    std::vector<LightNode> nodes;
    std::vector<Branch> level;
    if (!leaves.empty()) level.push_back({leaves});
    for (uint depth = 0; !level.empty(); ++depth) {
        const std::size_t first = nodes.size();
        nodes.resize(first + level.size());
        constexpr std::size_t lights_per_job = 2048;
        const auto fill = [&](std::size_t index) {
            auto& [lights, parent, first_count] = level[index];
            nodes[first + index] = lights.size() == 1 ? lights.front() : enclose(lights);
            nodes[first + index].parent = parent;
            if (lights.size() > 1) first_count = depth < deepest_free_split ? split_lights(lights) : lights.size() / 2;
        };
        parallel_for_small(level.size(), fill, divide_up(level.size() * lights_per_job, leaves.size()));
        std::vector<Branch> next;
        for (std::size_t index = 0; index < level.size(); ++index) {
            const Branch& branch = level[index];
            if (branch.lights.size() == 1) continue;
            nodes[first + index].item = uint(nodes.size() + next.size());
            next.push_back({branch.lights.first(branch.first_count), uint(first + index)});
            next.push_back({branch.lights.subspan(branch.first_count), uint(first + index)});
        }
        level = std::move(next);
    }
    return nodes;
}

void refit_light_tree(std::span<LightNode> nodes) {
    for (LightNode& node : nodes | std::views::reverse) {
        if (node.flags & (node_is_lamp | node_is_triangle)) continue;
        LightNode fitted = enclose(nodes.subspan(node.item, 2));
        fitted.item = node.item;
        fitted.parent = node.parent;
        node = fitted;
    }
}

}  // namespace oriel
