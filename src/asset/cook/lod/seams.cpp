#include "asset/cook/lod/seams.h"

#include <algorithm>
#include <array>

#include "asset/cook/cluster/split.h"
#include "base/parallel.h"

namespace oriel {
namespace {

struct BorderSite {
    std::array<float, 3> position;
    uint primitive;
    uint site;
};

std::vector<BorderSite> find_border(std::span<const uint> indices, std::span<const PackedVertex> vertices,
                                    uint primitive) {
    std::vector<std::uint64_t> totals(vertices.size());
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto site = [&](std::size_t corner) { return vertices[indices[i + corner % 3]].site; };
        for (std::size_t corner = 0; corner < 3; ++corner)
            totals[site(corner)] ^= border_term(site(corner + 1), site(corner + 2));
    }
    std::vector<BorderSite> border;
    for (uint site = 0; site < totals.size(); ++site) {
        const vec3 position = vertices[site].position;
        if (totals[site] != 0) border.push_back({{position.x, position.y, position.z}, primitive, site});
    }
    return border;
}

}  // namespace

std::vector<Seams> find_seams(std::span<const MeshData> primitives,
                              std::span<const std::vector<PackedVertex>> vertices) {
    if (primitives.size() < 2) return std::vector<Seams>(primitives.size());
    std::vector<std::vector<BorderSite>> borders(primitives.size());
    std::vector<Box> boxes(primitives.size());
    parallel_for(primitives.size(), [&](std::size_t i) {
        for (const PackedVertex& vertex : vertices[i]) boxes[i].add(vertex.position);
        if (primitives[i].topology == Topology::triangles)
            borders[i] = find_border(primitives[i].indices, vertices[i], uint(i));
    });
    Box bounds;
    for (const Box& box : boxes) bounds.add(box);

    std::vector<BorderSite> all = joined(std::move(borders));
    std::ranges::sort(all, {}, &BorderSite::position);
    std::vector<Seams> seams(primitives.size(), {.mesh_size = glm::distance(bounds.min, bounds.max)});
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto meets = [&](std::size_t other) {
            return other < all.size() && all[other].position == all[i].position;
        };
        if (meets(i - 1) || meets(i + 1)) seams[all[i].primitive].sites.push_back(all[i].site);
    }
    return seams;
}

}  // namespace oriel
