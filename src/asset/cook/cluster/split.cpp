#include "asset/cook/cluster/split.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <memory>

#include "asset/cook/cluster/spatial.h"
#include "asset/model/cluster_format.h"
#include "base/parallel.h"

namespace oriel {
namespace {

/// A mesh is first cut into pieces of this many triangles, which fit a core's cache and are split side by side.
constexpr std::size_t piece_triangles = 128 * cluster_max_triangles;
constexpr uint quad_vertices = 4;

DraftCluster make_draft(Patch patch) {
    Box box;
    for (const PackedVertex& vertex : patch.vertices) box.add(vertex.position);
    const vec3 center(box.center());
    float squared_radius = 0;
    for (const PackedVertex& vertex : patch.vertices) {
        squared_radius = std::max(squared_radius, glm::dot(vertex.position - center, vertex.position - center));
    }
    const vec4 sphere(center, std::sqrt(squared_radius));
    return {.patch = std::move(patch), .bounds = sphere, .lod_sphere = sphere};
}

std::vector<DraftCluster> split_triangles(std::span<const PackedVertex> vertices, std::span<const uint> indices,
                                          std::span<const uint> triangles) {
    Patch patch;
    patch.vertices.reserve(triangles.size() * 3);
    for (const std::size_t triangle : triangles) {
        const PackedVertex& a = vertices[indices[triangle * 3]];
        const PackedVertex& b = vertices[indices[triangle * 3 + 1]];
        const PackedVertex& c = vertices[indices[triangle * 3 + 2]];
        if (a.site == b.site || b.site == c.site || c.site == a.site) continue;
        const uint first = uint(patch.vertices.size());
        patch.vertices.insert(patch.vertices.end(), {a, b, c});
        patch.indices.insert(patch.indices.end(), {first, first + 1, first + 2});
    }
    patch.weld();
    return split_patch(patch);
}

/// Points (one corner each) or lines (two) as the quads that cluster_format.h describes.
std::vector<DraftCluster> make_quads(std::span<const PackedVertex> vertices, std::span<const uint> indices,
                                     std::span<const uint> primitives, std::size_t corners) {
    Patch patch;
    for (const std::size_t primitive : primitives) {
        const PackedVertex& a = vertices[indices[primitive * corners]];
        const PackedVertex& b = vertices[indices[primitive * corners + corners - 1]];
        if (corners == 2 && a.site == b.site) continue;
        patch.append({.vertices = {a, a, b, b}, .indices = {0, 1, 2, 2, 1, 3}});
    }
    if (patch.indices.empty()) return {};
    return {make_draft(std::move(patch))};
}

}  // namespace

std::vector<DraftCluster> split_patch(const Patch& patch) {
    constexpr float cone_weight = 0.25f;
    if (patch.indices.empty()) return {};
    if (patch.triangle_count() <= cluster_max_triangles && patch.vertices.size() <= cluster_max_vertices) {
        return {make_draft(patch)};
    }
    std::vector<meshopt_Meshlet> meshlets(
        meshopt_buildMeshletsBound(patch.indices.size(), cluster_max_vertices, cluster_max_triangles));
    std::vector<uint> vertices(patch.indices.size());
    std::vector<std::uint8_t> corners(patch.indices.size());
    meshlets.resize(meshopt_buildMeshlets(
        meshlets.data(), vertices.data(), corners.data(), patch.indices.data(), patch.indices.size(), patch.positions(),
        patch.vertices.size(), sizeof(PackedVertex), cluster_max_vertices, cluster_max_triangles, cone_weight));
    std::vector<DraftCluster> clusters;
    for (const meshopt_Meshlet& meshlet : meshlets) {
        Patch part;
        part.vertices.reserve(meshlet.vertex_count);
        for (const uint vertex : std::span(vertices).subspan(meshlet.vertex_offset, meshlet.vertex_count)) {
            part.vertices.push_back(patch.vertices[vertex]);
        }
        const auto own_corners = std::span(corners).subspan(meshlet.triangle_offset, meshlet.triangle_count * 3);
        part.indices.assign(own_corners.begin(), own_corners.end());
        clusters.push_back(make_draft(std::move(part)));
    }
    return clusters;
}

std::vector<DraftCluster> split_mesh(std::span<const PackedVertex> vertices, std::span<const uint> indices,
                                     Topology topology) {
    const std::size_t corners = corner_count(topology);
    const std::size_t count = indices.size() / corners;
    const auto centers = std::make_unique_for_overwrite<vec3[]>(count);
    parallel_for_small(count, [&](std::size_t i) {
        centers[i] = vec3(0);
        for (const uint index : indices.subspan(i * corners, corners)) centers[i] += vertices[index].position;
    });

    const bool triangles = topology == Topology::triangles;
    const std::size_t per_cluster = triangles ? cluster_max_triangles : cluster_max_vertices / quad_vertices;
    const auto pieces = split_spatially({centers.get(), count}, triangles ? piece_triangles : per_cluster, per_cluster);
    std::vector<std::vector<DraftCluster>> clusters(pieces.size());
    parallel_for(pieces.size(), [&](std::size_t i) {
        clusters[i] = triangles ? split_triangles(vertices, indices, pieces[i])
                                : make_quads(vertices, indices, pieces[i], corners);
    });
    return joined(std::move(clusters));
}

}  // namespace oriel
