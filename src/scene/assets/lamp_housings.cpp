#include "scene/assets/lamp_housings.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "asset/cook/bvh/mesh_bvh.h"
#include "scene/assets/flat_model.h"

namespace oriel::scene {
namespace {

/// The longest side of a bulb or a shade, in metres. Anything larger is a wall, and blocks the lamp.
constexpr double largest_housing = 1;

/// The bounds of each set of triangles that share corners.
std::vector<Box> connected_bounds(const ClusterMesh& mesh) {
    std::vector<std::pair<std::array<float, 3>, uint>> corners;  // each with its triangle
    for_each_source_triangle(mesh, [&](uint, const std::array<vec3, 3>& points) {
        const auto triangle = uint(corners.size() / 3);
        for (const vec3& point : points) corners.push_back({{point.x, point.y, point.z}, triangle});
    });
    std::ranges::sort(corners);
    std::vector<uint> parents(corners.size() / 3);
    std::iota(parents.begin(), parents.end(), 0u);
    const auto root_of = [&](uint triangle) {
        while (parents[triangle] != triangle) triangle = parents[triangle] = parents[parents[triangle]];
        return triangle;
    };
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (corners[i].first != corners[i - 1].first) continue;
        const uint joined = root_of(corners[i - 1].second);
        parents[root_of(corners[i].second)] = joined;
    }
    std::vector<Box> boxes(parents.size());
    for (const auto& [point, triangle] : corners) boxes[root_of(triangle)].add(dvec3(point[0], point[1], point[2]));
    std::erase_if(boxes, std::mem_fn(&Box::empty));
    return boxes;
}

/// Leaves room for a lamp at the very rim of its shade, and for rounding.
Box with_margin(const Box& box) {
    const dvec3 margin(glm::length(box.half_size()) / 32);
    return {box.min - margin, box.max + margin};
}

bool holds_point(const Box& box, const dvec3& point) {
    return glm::clamp(point, box.min, box.max) == point;
}

dvec3 scales_of(const dmat4& transform) {
    return {glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2])};
}

double largest_of(const dvec3& vector) {
    return std::max({vector.x, vector.y, vector.z});
}

class EnclosureSearch {
public:
    explicit EnclosureSearch(const FlatModel& flat) : flat_(flat) {
        for (std::size_t index = 0; index < flat.parts.size(); ++index) {
            reaches_.push_back(transformed(with_margin(flat.rest.part_bounds[index]), model_from_mesh(index)));
        }
    }

    std::vector<Enclosure> around(const dmat4& model_from_lamp) {
        const dvec3 lamp(model_from_lamp[3]);
        std::vector<Enclosure> enclosures;
        if (glm::determinant(model_from_lamp) == 0) return enclosures;
        for (std::size_t index = 0; index < reaches_.size(); ++index) {
            if (!holds_point(reaches_[index], lamp)) continue;
            const dmat4& transform = model_from_mesh(index);
            const auto consider = [&](const Box& box) {
                if (!holds_point(transformed(with_margin(box), transform), lamp)) return;
                enclosures.push_back({transformed(with_margin(box), glm::inverse(model_from_lamp) * transform),
                                      largest_of(2.0 * box.half_size() * scales_of(transform))});
            };
            consider(flat_.rest.part_bounds[index]);
            std::ranges::for_each(connected_in(flat_.parts[index]), consider);
        }
        return enclosures;
    }

private:
    const dmat4& model_from_mesh(std::size_t part) const {
        return flat_.rest.pieces[flat_.parts[part].piece].model_from_piece;
    }

    std::span<const Box> connected_in(const ModelPart& part) {
        if (part.deforms) return {};
        const auto [entry, is_new] = connected_.try_emplace(part.mesh.get());
        if (is_new) entry->second = connected_bounds(*part.mesh);
        return entry->second;
    }

    const FlatModel& flat_;
    std::vector<Box> reaches_;  // of each part, in the model
    std::map<const ClusterMesh*, std::vector<Box>> connected_;
};

}  // namespace

std::vector<std::optional<std::vector<Enclosure>>> find_lamp_enclosures(const FlatModel& flat) {
    std::vector<std::optional<std::vector<Enclosure>>> enclosures(flat.fixtures.size());
    if (flat.light_count == 0) return enclosures;
    EnclosureSearch search(flat);
    for (std::size_t index = 0; index < enclosures.size(); ++index) {
        const std::optional<LightData>& light = flat.model.nodes[flat.fixtures[index]].light;
        if (!light || light->type == LightType::directional) continue;
        enclosures[index] = search.around(flat.rest.model_from_fixture[index]);
    }
    return enclosures;
}

Box housing_among(const std::vector<Enclosure>& enclosures, const dmat4& world_from_model) {
    Box housing;
    for (const auto& [box, longest_side] : enclosures) {
        if (longest_side * largest_of(scales_of(world_from_model)) <= largest_housing) housing.add(box);
    }
    return housing;
}

}  // namespace oriel::scene
