#include "asset/generate/nature/submesh.h"

#include <algorithm>
#include <cmath>

namespace oriel::nature {

void Submesh::join_grid(uint rows, uint columns) {
    const uint first = uint(vertices.size()) - rows * columns;
    const auto join_if_apart = [&](uint one, uint other, uint third) {
        if (vertices[one].position != vertices[other].position) join(one, other, third);
    };
    for (uint row = 0; row + 1 < rows; ++row) {
        for (uint column = 0; column + 1 < columns; ++column) {
            const uint below = first + row * columns + column, above = below + columns;
            join_if_apart(below, below + 1, above + 1);
            join_if_apart(above + 1, above, below);
        }
    }
}

MeshData Submesh::mesh() const {
    MeshData mesh{.indices = indices};
    for (const Vertex& vertex : vertices) {
        mesh.positions.push_back(vertex.position);
        mesh.normals.push_back(glm::normalize(vertex.normal));
        mesh.uv0.push_back(vertex.uv);
        mesh.uv1.emplace_back(vertex.sky_visibility, 0.5f);
        mesh.colors.emplace_back(glm::clamp(vertex.color, 0.0f, 1.0f), 1);
    }
    // Colours would only take room.
    if (std::ranges::all_of(mesh.colors, [](vec4 color) { return color == vec4(1); })) mesh.colors.clear();
    return mesh;
}

vec3 perpendicular_to(vec3 axis, vec3 wanted) {
    const vec3 rest = wanted - axis * glm::dot(axis, wanted);
    if (glm::dot(rest, rest) > 1e-8f) return glm::normalize(rest);
    return glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.7f ? vec3(1, 0, 0) : up));
}

void add_card(Submesh& submesh, const LeafCard& card) {
    const vec3 normal = perpendicular_to(card.direction, card.facing), right = glm::cross(card.direction, normal);
    const vec3 middle = card.foot + card.direction * (card.length / 2) - normal * (card.width * 0.16f);
    const uint foot = submesh.add({card.foot, normal, {0, 0}, card.color});
    const uint tip = submesh.add({card.foot + card.direction * card.length, normal, {1, 1}, card.color});
    submesh.join(foot, submesh.add({middle + right * (card.width / 2), normal + right * 0.4f, {0, 1}, card.color}),
                 tip);
    submesh.join(foot, tip,
                 submesh.add({middle - right * (card.width / 2), normal - right * 0.4f, {1, 0}, card.color}));
}

}  // namespace oriel::nature
