#include "asset/import/mesh_repair.h"

#include <algorithm>

#include "asset/input_limits.h"

namespace oriel {

std::optional<uint> drop_flawed_primitives(MeshData& mesh) {
    const auto is_sound = [&](std::size_t vertex) {
        return vertex < mesh.positions.size() &&
               glm::all(glm::lessThan(glm::abs(mesh.positions[vertex]), vec3(limits::coordinate)));
    };
    std::optional<uint> first_flawed;
    if (const auto flawed = std::ranges::find_if_not(mesh.indices, is_sound); flawed != mesh.indices.end()) {
        first_flawed = *flawed;
        const uint corners = corner_count(mesh.topology);
        std::vector<uint> kept;
        for (std::size_t first = 0; first < mesh.indices.size(); first += corners) {
            const std::span own = std::span(mesh.indices).subspan(first, corners);
            if (std::ranges::all_of(own, is_sound)) kept.insert(kept.end(), own.begin(), own.end());
        }
        mesh.indices = std::move(kept);
    }
    const vec3 anywhere = mesh.indices.empty() ? vec3(0) : mesh.positions[mesh.indices.front()];
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (!is_sound(vertex)) mesh.positions[vertex] = anywhere;
    }
    return first_flawed;
}

void mend_normals(MeshData& mesh) {
    if (mesh.topology != Topology::triangles || std::ranges::find(mesh.normals, vec3(0)) == mesh.normals.end()) return;
    std::vector<dvec3> sums(mesh.normals.size(), dvec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t number) { return dvec3(mesh.positions[mesh.indices[i + number]]); };
        const dvec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t number = 0; number < 3; ++number) sums[mesh.indices[i + number]] += face;
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (mesh.normals[i] == vec3(0) && sums[i] != dvec3(0)) mesh.normals[i] = glm::normalize(sums[i]);
    }
}

}  // namespace oriel
