#include "scene/world/box_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "scene/world/chunks.h"

namespace oriel::scene {
namespace {

constexpr std::size_t fan_out = 8;
constexpr uint departed = ~0u;

struct Point {
    dvec3 center;
    uint item;
};

/// Orders points so that every aligned run of a power of two lies close together.
void sort_in_space(std::span<Point> points) {
    if (points.size() <= fan_out) return;
    Box around;
    for (const Point& point : points) around.add(point.center);
    const dvec3 size = around.half_size();
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = std::bit_ceil(points.size()) / 2;
    std::ranges::nth_element(points, points.begin() + std::ptrdiff_t(half), {},
                             [axis](const Point& point) { return point.center[axis]; });
    const std::array halves = {points.first(half), points.subspan(half)};
    constexpr std::size_t worth_a_thread = 1 << 14;
    parallel_for_small(2, [&](std::size_t i) { sort_in_space(halves[i]); }, half < worth_a_thread ? 2 : 1);
}

double girth(const Box& box) {
    return box.empty() ? 0 : glm::dot(box.half_size(), dvec3(1));
}

}  // namespace

void BoxTree::refit(Tree& tree, std::vector<uint> leaves, std::span<const Box> boxes) {
    std::vector<uint> nodes = std::move(leaves);
    for (std::size_t level = 0; level < tree.levels.size(); ++level) {
        const std::size_t children = level == 0 ? tree.items.size() : tree.levels[level - 1].size();
        const auto growth = for_chunks<double>(nodes, [&](std::span<const uint> chunk, double& sum) {
            for (const uint node : chunk) {
                Box box;
                for (std::size_t child = node * fan_out; child < std::min((node + 1) * fan_out, children); ++child) {
                    if (level > 0) box.add(tree.levels[level - 1][child]);
                    if (level == 0 && tree.items[child] != departed) box.add(boxes[tree.items[child]]);
                }
                sum += girth(box) - girth(tree.levels[level][node]);
                tree.levels[level][node] = box;
            }
        });
        tree.cost = std::accumulate(growth.begin(), growth.end(), tree.cost);
        for (uint& node : nodes) node /= fan_out;
        nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    }
}

void BoxTree::build(std::vector<uint> items, std::span<const Box> boxes) {
    std::vector<Point> points;
    points.reserve(items.size());
    for (const uint item : items) points.push_back({boxes[item].center(), item});
    sort_in_space(points);
    for (uint position = 0; position < points.size(); ++position) {
        items[position] = points[position].item;
        places_[items[position]] = {uint(trees_.size()), position};
    }
    Tree& tree = trees_.emplace_back(Tree{.items = std::move(items)});
    for (std::size_t count = tree.items.size(); tree.levels.empty() || count > 1;) {
        count = divide_up(count, fan_out);
        tree.levels.emplace_back(count);
    }
    std::vector<uint> leaves(tree.levels.front().size());
    std::iota(leaves.begin(), leaves.end(), 0u);
    refit(tree, std::move(leaves), boxes);
    tree.built_cost = tree.cost;
}

void BoxTree::take_apart_last(std::vector<uint>& items) {
    std::ranges::copy_if(trees_.back().items, std::back_inserter(items), [](uint item) { return item != departed; });
    trees_.pop_back();
}

void BoxTree::update(std::span<const Box> boxes) {
    places_.resize(boxes.size());
    if (!std::exchange(active_, true)) {
        for (uint item = 0; item < boxes.size(); ++item) touch(item);
    }
    if (stale_.changed.empty()) return;

    std::vector<uint> homeless;
    std::vector<std::vector<uint>> leaves(trees_.size());
    for (const uint item : stale_.changed) {
        const Place place = places_[item];
        if (place.tree == Place::nowhere) {
            if (!boxes[item].empty()) homeless.push_back(item);
            continue;
        }
        Tree& tree = trees_[place.tree];
        leaves[place.tree].push_back(place.position / fan_out);
        ++tree.refits;
        if (!boxes[item].empty()) continue;
        tree.items[place.position] = departed;
        ++tree.departures;
        places_[item] = {};
    }
    stale_.clear();

    for (std::size_t index = 0; index < trees_.size(); ++index) {
        std::ranges::sort(leaves[index]);
        leaves[index].erase(std::unique(leaves[index].begin(), leaves[index].end()), leaves[index].end());
        Tree& tree = trees_[index];
        refit(tree, std::move(leaves[index]), boxes);
        // A tree has earned its rebuilding only after changes in proportion to its size.
        const bool is_loose = tree.cost > 2 * tree.built_cost && tree.refits > tree.items.size() / 4;
        if (!is_loose && tree.departures <= tree.items.size() / 2) continue;
        while (trees_.size() > index) take_apart_last(homeless);
    }
    if (homeless.empty()) return;
    while (!trees_.empty() && trees_.back().items.size() < 2 * homeless.size()) take_apart_last(homeless);
    build(std::move(homeless), boxes);
}

void BoxTree::search(std::span<const Box> boxes, const Measure& measure,
                     const std::function<void(uint item)>& visit) const {
    // Level 0 stands for the items.
    const auto descend = [&](const auto& self, const Tree& tree, std::size_t level, std::size_t first) -> void {
        const auto box_of = [&](std::size_t node) -> const Box& {
            return level == 0 ? boxes[tree.items[node]] : tree.levels[level - 1][node];
        };
        const std::size_t end = level == 0 ? tree.items.size() : tree.levels[level - 1].size();
        std::array<std::pair<double, std::size_t>, fan_out> met;
        std::size_t count = 0;
        for (std::size_t node = first; node < std::min(first + fan_out, end); ++node) {
            if ((level == 0 && tree.items[node] == departed) || box_of(node).empty()) continue;
            const std::pair entry(measure(box_of(node)), node);
            if (!std::isfinite(entry.first)) continue;
            std::size_t place = count++;
            for (; place > 0 && entry < met[place - 1]; --place) met[place] = met[place - 1];
            met[place] = entry;
        }
        for (std::size_t i = 0; i < count; ++i) {
            const auto [distance, node] = met[i];
            if (distance > 0 && i > 0 && !std::isfinite(measure(box_of(node)))) continue;
            if (level == 0) visit(tree.items[node]);
            if (level > 0) self(self, tree, level - 1, node * fan_out);
        }
    };
    for (const Tree& tree : trees_) descend(descend, tree, tree.levels.size(), 0);
}

}  // namespace oriel::scene
