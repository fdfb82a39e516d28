#include "asset/cook/lod/area_preservation.h"

#include <algorithm>
#include <optional>

#include "asset/cook/lod/seams.h"

namespace oriel {
namespace {

/// Smaller losses come from smoothing a surface, which leaves its silhouette alone.
constexpr double tolerated_loss = 0.04;
constexpr std::size_t most_small_island_triangles = 64;
constexpr double most_inherited_share = 1;
constexpr int bisection_steps = 10;

/// An island's triangles, over the first vertex of each site.
struct IslandShape {
    std::vector<uint> corners;
    double area = 0;
    bool small = false;
};

class AreaRestorer {
public:
    AreaRestorer(const Patch& patch, std::span<const std::uint8_t> locked)
        : patch_(patch),
          locked_(locked),
          directions_(patch.vertices.size(), dvec3(0)),
          pulls_(patch.vertices.size()),
          open_edges_(patch.vertices.size()) {}

    /// Finds where the shape's vertices go, which `moved` then tells.
    void grow(const IslandShape& shape, double wanted_area, double reach) {
        find_directions(shape);
        double low = 0, high = reach;
        if (area_after(shape, reach) <= shape.area) high = 0;
        for (int step = 0; step < bisection_steps && high > 0; ++step) {
            const double middle = (low + high) / 2;
            (area_after(shape, middle) < wanted_area ? low : high) = middle;
        }
        distance_ = (low + high) / 2;
    }

    dvec3 moved(uint vertex) const { return moved(vertex, distance_); }

private:
    dvec3 moved(uint vertex, double distance) const {
        const dvec3 position(patch_.vertices[vertex].position);
        return pulls_[vertex] > 0 ? position + directions_[vertex] * (distance / pulls_[vertex]) : position;
    }

    /// Triangles pull their corners away from the opposite edge. Inside a flat surface the pulls cancel.
    void find_directions(const IslandShape& shape) {
        for (std::size_t i = 0; i < shape.corners.size(); ++i) {
            open_edges_[shape.corners[i]] ^= border_term(next(shape, i, 1), next(shape, i, 2));
        }
        for (std::size_t i = 0; i < shape.corners.size(); ++i) {
            const uint vertex = shape.corners[i];
            if (locked_[vertex] || (!shape.small && open_edges_[vertex] == 0)) continue;
            const dvec3 from = position(next(shape, i, 1)), opposite = position(next(shape, i, 2)) - from;
            const dvec3 normal = glm::cross(opposite, position(vertex) - from);
            if (normal == dvec3(0)) continue;
            directions_[vertex] += glm::cross(glm::normalize(normal), opposite);
            pulls_[vertex] += glm::length(opposite);
        }
    }

    double area_after(const IslandShape& shape, double distance) const {
        double area = 0;
        for (std::size_t i = 0; i < shape.corners.size(); i += 3) {
            area += triangle_area(moved(shape.corners[i], distance), moved(shape.corners[i + 1], distance),
                                  moved(shape.corners[i + 2], distance));
        }
        return area;
    }

    static uint next(const IslandShape& shape, std::size_t i, std::size_t steps) {
        return shape.corners[i - i % 3 + (i + steps) % 3];
    }
    dvec3 position(uint vertex) const { return patch_.vertices[vertex].position; }

    const Patch& patch_;
    std::span<const std::uint8_t> locked_;
    std::vector<dvec3> directions_;
    std::vector<double> pulls_;
    std::vector<std::uint64_t> open_edges_;  // nonzero on a border
    double distance_ = 0;
};

std::vector<IslandShape> find_shapes(const Patch& patch, const Islands& islands) {
    std::vector<IslandShape> shapes(islands.islands.size());
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        const uint* corners = &patch.indices[i];
        const uint island = islands.island_of_vertex[corners[0]];
        IslandShape& shape = shapes[island];
        for (const uint vertex : std::span(corners, 3)) shape.corners.push_back(islands.first_at_site[vertex]);
        shape.area += triangle_area(patch.vertices[corners[0]].position, patch.vertices[corners[1]].position,
                                    patch.vertices[corners[2]].position);
        shape.small = islands.islands[island].loose && shape.corners.size() <= most_small_island_triangles * 3;
    }
    return shapes;
}

}  // namespace

float restore_area(Patch& patch, const Islands& islands, std::span<const std::uint8_t> locked,
                   std::span<const double> wanted_areas, float reach) {
    const std::vector<IslandShape> shapes = find_shapes(patch, islands);
    double vanished = 0, heirs = 0;
    for (std::size_t island = 0; island < shapes.size(); ++island) {
        if (shapes[island].corners.empty()) vanished += wanted_areas[island];
        if (shapes[island].small) heirs += wanted_areas[island];
    }
    const double inherited = heirs > 0 ? std::min(vanished / heirs, most_inherited_share) : 0;

    std::optional<AreaRestorer> grower;
    std::vector<std::optional<vec3>> moves(patch.vertices.size());
    double longest = 0;
    for (std::size_t island = 0; island < shapes.size(); ++island) {
        const IslandShape& shape = shapes[island];
        const double wanted = wanted_areas[island] * (shape.small ? 1 + inherited : 1);
        if (shape.area == 0 || shape.area >= wanted * (1 - tolerated_loss)) continue;
        if (!grower) grower.emplace(patch, locked);
        grower->grow(shape, wanted, reach);
        for (const uint vertex : shape.corners) {
            moves[vertex] = glm::round(grower->moved(vertex));
            longest = std::max(longest, glm::distance(grower->moved(vertex), dvec3(patch.vertices[vertex].position)));
        }
    }
    for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
        if (const std::optional<vec3>& move = moves[islands.first_at_site[vertex]])
            patch.vertices[vertex].position = *move;
    }
    return float(longest);
}

}  // namespace oriel
