// The cut through a mesh's levels of detail, taken on the CPU, and ways to compare the triangles that it gives.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "asset/cook/cluster/block.h"

namespace oriel::test {

using Corner = std::array<float, 3>;
using Triangle = std::array<Corner, 3>;
using ErrorTest = std::function<bool(vec4 sphere, float error)>;

/// The clusters drawn by a view for which `too_large` judges errors.
inline std::vector<uint> cut(const ClusterMesh& mesh, const ErrorTest& too_large) {
    std::vector<uint> clusters, pending;
    if (mesh.node_count > 0) pending.push_back(0);
    while (!pending.empty()) {
        const ClusterNode node = node_at(mesh, pending.back());
        const uint first = first_child(mesh, pending.back());
        pending.pop_back();
        if (!too_large(node.lod_sphere, node.lod_error)) continue;
        for (uint child = first; child < first + node.child_count; ++child) {
            if (!node.is_leaf) {
                pending.push_back(child);
            } else if (const Cluster own = cluster_at(mesh, child); !too_large(own.lod_sphere, own.lod_error)) {
                clusters.push_back(child);
            }
        }
    }
    return clusters;
}

inline MeshData decode(const ClusterMesh& mesh, const std::vector<uint>& clusters) {
    MeshData all;
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    for (const uint cluster : clusters) {
        const MeshData part = decode_cluster(mesh, cluster);
        for (const uint index : part.indices) all.indices.push_back(uint(all.positions.size()) + index);
        append(all.positions, part.positions);
        append(all.normals, part.normals);
        append(all.tangents, part.tangents);
        append(all.uv0, part.uv0);
        append(all.uv1, part.uv1);
        append(all.colors, part.colors);
    }
    return all;
}

/// The mesh as drawn when `allowed_error` is allowed everywhere.
inline MeshData decode(const ClusterMesh& mesh, float allowed_error = 0) {
    return decode(mesh, cut(mesh, [&](vec4, float error) { return error > allowed_error; }));
}

/// The triangles with three distinct corners, in an order that keeps only their winding.
inline std::vector<Triangle> sorted_triangles(const MeshData& mesh) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        Triangle triangle;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const vec3 position = mesh.positions[mesh.indices[i + corner]];
            triangle[corner] = {position.x, position.y, position.z};
        }
        if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0]) continue;
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
        triangles.push_back(triangle);
    }
    std::ranges::sort(triangles);
    return triangles;
}

/// The edges that are not walked equally often in both directions: none, if the mesh is sealed.
inline std::size_t open_edge_count(const MeshData& mesh) {
    std::map<std::pair<Corner, Corner>, int> balance;
    for (const Triangle& triangle : sorted_triangles(mesh)) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Corner &from = triangle[corner], &to = triangle[(corner + 1) % 3];
            balance[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    }
    return std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; });
}

/// Twice the area, along the normal.
inline dvec3 face_vector(const MeshData& mesh, std::size_t triangle) {
    const auto corner = [&](std::size_t i) { return dvec3(mesh.positions[mesh.indices[triangle * 3 + i]]); };
    return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

inline double surface_area(const MeshData& mesh) {
    double area = 0;
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) area += glm::length(face_vector(mesh, i)) / 2;
    return area;
}

}  // namespace oriel::test
