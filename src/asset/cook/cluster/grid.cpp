#include <algorithm>
#include <cmath>

#include "asset/cook/cluster/build.h"
#include "asset/cook/cluster/vertex.h"
#include "asset/model/cluster_format.h"

namespace oriel {
namespace {

constexpr std::size_t lossless_triangles = 100'000;
constexpr int float_mantissa_bits = 24;
constexpr int smallest_exponent = -100;
constexpr std::size_t sampled_edges = 1 << 16;
constexpr std::size_t short_edge_percentile = 5;
constexpr double steps_per_short_edge = 16;
/// Where faces supply the normals, a step tilts the shading as well.
constexpr double steps_per_short_faceted_edge = 128;
/// Keeps small gaps and the small parts of a mesh whose edges are mostly long.
constexpr double least_steps_across = 1 << 14;

double short_edge_length(std::span<const MeshData> meshes, std::size_t triangle_count) {
    const std::size_t stride = (triangle_count * 3 / sampled_edges) | 1;
    std::vector<double> lengths;
    for (const MeshData& mesh : meshes) {
        if (mesh.topology != Topology::triangles) continue;
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3 * stride) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const double length = glm::distance(dvec3(mesh.positions[mesh.indices[i + corner]]),
                                                    dvec3(mesh.positions[mesh.indices[i + (corner + 1) % 3]]));
                if (length > 0) lengths.push_back(length);
            }
        }
    }
    if (lengths.empty()) return 0;
    const auto short_edge = lengths.begin() + std::ptrdiff_t(lengths.size() * short_edge_percentile / 100);
    std::ranges::nth_element(lengths, short_edge);
    return *short_edge;
}

}  // namespace

float choose_grid_step(std::span<const MeshData> meshes) {
    Box bounds;
    std::size_t triangle_count = 0;
    bool faceted = false;
    for (const MeshData& mesh : meshes) {
        for (const vec3 position : mesh.positions) bounds.add(position);
        if (mesh.topology != Topology::triangles) continue;
        triangle_count += mesh.indices.size() / 3;
        faceted |= !(attribute_flags(mesh) & cluster_has_normal);
    }
    if (bounds.empty()) return 1;

    const dvec3 reach = glm::max(-bounds.min, bounds.max);
    int exponent = 0;
    std::frexp(std::max({reach.x, reach.y, reach.z}), &exponent);
    exponent = std::max(exponent - float_mantissa_bits, smallest_exponent);
    if (triangle_count > lossless_triangles) {
        const double steps_per_edge = faceted ? steps_per_short_faceted_edge : steps_per_short_edge;
        const double step = std::min(short_edge_length(meshes, triangle_count) / steps_per_edge,
                                     glm::distance(bounds.min, bounds.max) / least_steps_across);
        if (step > 0) exponent = std::max(exponent, std::ilogb(step));
    }
    return std::ldexp(1.0f, exponent);
}

}  // namespace oriel
