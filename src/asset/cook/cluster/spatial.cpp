#include "asset/cook/cluster/spatial.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <memory>

#include "base/parallel.h"

namespace oriel {
namespace {

struct Item {
    vec3 point;
    uint index;
};

int longest_axis(std::span<const Item> items) {
    constexpr std::size_t samples = 1024;
    Box box;
    for (std::size_t i = 0; i < items.size(); i += items.size() / samples + 1) box.add(items[i].point);
    const dvec3 size = box.half_size();
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

void split(std::span<Item> items, std::span<std::vector<uint>> cells, std::size_t multiple) {
    if (cells.size() == 1) {
        cells[0].reserve(items.size());
        for (const Item& item : items) cells[0].push_back(item.index);
        return;
    }
    const std::size_t left_cells = cells.size() / 2;
    const std::size_t left_items = divide_up(items.size(), multiple) * left_cells / cells.size() * multiple;
    const int axis = longest_axis(items);
    std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(left_items), {},
                             [axis](const Item& item) { return item.point[axis]; });
    parallel_for(2, [&](std::size_t side) {
        if (side == 0) return split(items.first(left_items), cells.first(left_cells), multiple);
        split(items.subspan(left_items), cells.subspan(left_cells), multiple);
    });
}

}  // namespace

std::vector<std::vector<uint>> split_spatially(std::span<const vec3> points, std::size_t capacity,
                                               std::size_t multiple) {
    if (points.empty()) return {};
    const auto items = std::make_unique_for_overwrite<Item[]>(points.size());
    parallel_for_small(points.size(), [&](std::size_t i) { items[i] = {points[i], uint(i)}; });
    std::vector<std::vector<uint>> cells(divide_up(points.size(), capacity));
    split({items.get(), points.size()}, cells, multiple);
    return cells;
}

vec4 enclosing_sphere(std::span<const vec4> spheres) {
    constexpr double margin = 1.0001;
    const meshopt_Bounds bounds =
        meshopt_computeSphereBounds(&spheres[0].x, spheres.size(), sizeof(vec4), &spheres[0].w, sizeof(vec4));
    const vec3 center(bounds.center[0], bounds.center[1], bounds.center[2]);
    double radius = 0;
    for (const vec4& sphere : spheres) {
        radius = std::max(radius, glm::distance(dvec3(center), dvec3(sphere)) + sphere.w);
    }
    return {center, radius * margin};
}

}  // namespace oriel
