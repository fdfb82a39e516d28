#include "asset/cook/cluster/vertex.h"

#include <meshoptimizer.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <glm/packing.hpp>
#include <map>
#include <memory>

#include "asset/model/cluster_format.h"
#include "base/parallel.h"

namespace oriel {
namespace {

vec2 fold(vec2 point) {
    const vec2 sign(point.x < 0 ? -1 : 1, point.y < 0 ? -1 : 1);
    return (1.0f - glm::abs(vec2(point.y, point.x))) * sign;
}

bool normals_repeat_faces(const MeshData& mesh) {
    constexpr double same_direction = 0.99995;  // the cosine of about half a degree
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const uint a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
        if (mesh.normals[a] != mesh.normals[b] || mesh.normals[a] != mesh.normals[c]) return false;
        const dvec3 origin(mesh.positions[a]), normal(mesh.normals[a]);
        const dvec3 face = glm::cross(dvec3(mesh.positions[b]) - origin, dvec3(mesh.positions[c]) - origin);
        if (glm::dot(face, normal) < same_direction * glm::length(face) * glm::length(normal)) return false;
    }
    return true;
}

std::uint64_t hash_position(vec3 position) {
    constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
        hash = (hash ^ std::bit_cast<uint>(position[axis])) * multiplier;
        hash ^= hash >> 32;
    }
    return hash;
}

/// A site is the lowest index among the vertices at a position, whichever thread comes first.
void number_sites(std::vector<PackedVertex>& vertices) {
    constexpr uint vacant = ~0u;
    const std::size_t size = std::bit_ceil(vertices.size() + vertices.size() / 2 + 1);
    const auto table = std::make_unique_for_overwrite<uint[]>(size);
    parallel_for_small(size, [&](std::size_t slot) { table[slot] = vacant; });
    parallel_for_small(vertices.size(), [&](std::size_t i) {
        for (std::size_t probe = hash_position(vertices[i].position);; ++probe) {
            const std::atomic_ref<uint> slot(table[probe & (size - 1)]);
            uint holder = vacant;
            if (!slot.compare_exchange_strong(holder, uint(i))) {
                if (vertices[holder].position != vertices[i].position) continue;
                while (holder > i && !slot.compare_exchange_weak(holder, uint(i))) {
                }
            }
            vertices[i].site = uint(probe & (size - 1));
            return;
        }
    });
    parallel_for_small(vertices.size(), [&](std::size_t i) { vertices[i].site = table[vertices[i].site]; });
}

/// Vertices that only meet at rest, as closed lips do, get sites of their own.
void part_sites(std::vector<PackedVertex>& vertices, const Deformation& deformation) {
    std::map<std::vector<uint>, uint> sites;
    for (uint i = 0; i < vertices.size(); ++i) {
        const RestVertex& rest = deformation.vertices[vertices[i].rest_vertex];
        std::vector<uint> key{vertices[i].site, rest.influence_count};
        for (const auto [joint, weight] : deformation.influences_of(rest)) {
            key.insert(key.end(), {joint, std::bit_cast<uint>(weight)});
        }
        for (const MorphDelta& delta : deformation.deltas_of(rest)) {
            const uvec3 bits = glm::floatBitsToUint(delta.position + 0.0f);
            if (bits != uvec3(0)) key.insert(key.end(), {delta.target, bits.x, bits.y, bits.z});
        }
        vertices[i].site = sites.try_emplace(std::move(key), i).first->second;
    }
}

}  // namespace

void Patch::append(const Patch& other) {
    const uint base = uint(vertices.size());
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const uint index : other.indices) indices.push_back(base + index);
}

void Patch::weld() {
    if (indices.empty()) return vertices.clear();
    std::vector<uint> remap(vertices.size());
    std::vector<PackedVertex> welded(meshopt_generateVertexRemap(
        remap.data(), indices.data(), indices.size(), vertices.data(), vertices.size(), sizeof(PackedVertex)));
    meshopt_remapVertexBuffer(welded.data(), vertices.data(), vertices.size(), sizeof(PackedVertex), remap.data());
    for (uint& index : indices) index = remap[index];
    vertices = std::move(welded);
}

uint attribute_flags(const MeshData& mesh) {
    // Without its normals a faceted mesh shares vertices, which fills clusters and frees the simplifier. One that fits
    // a single cluster as it is has nothing to gain.
    const bool faceted = mesh.topology == Topology::triangles && mesh.positions.size() > cluster_max_vertices &&
                         !mesh.normals.empty() && mesh.tangents.empty() && !mesh.deformation &&
                         normals_repeat_faces(mesh);
    uint flags = 0;
    if (!mesh.normals.empty() && !faceted) flags |= cluster_has_normal;
    if (!mesh.normals.empty() && !mesh.tangents.empty()) {
        flags |= cluster_has_tangent | (mesh.tangents_follow_uv0 ? cluster_tangents_follow_uv0 : 0);
    }
    if (!mesh.uv0.empty()) flags |= cluster_has_uv0;
    if (!mesh.uv1.empty()) flags |= cluster_has_uv1;
    if (!mesh.colors.empty()) flags |= cluster_has_color;
    if (mesh.deformation) flags |= cluster_has_rest_vertex;
    return flags;
}

std::vector<PackedVertex> pack_vertices(const MeshData& mesh, uint flags, float grid_step) {
    std::vector<PackedVertex> vertices(mesh.positions.size());
    parallel_for_small(vertices.size(), [&](std::size_t i) {
        PackedVertex& vertex = vertices[i];
        vertex.position = glm::round(mesh.positions[i] / grid_step) + 0.0f;  // the sum turns -0 into +0
        if (flags & cluster_has_normal) vertex.normal = pack_direction(mesh.normals[i]);
        if (flags & cluster_has_tangent) {
            vertex.tangent = (pack_direction(vec3(mesh.tangents[i])) & ~1u) | uint(mesh.tangents[i].w < 0);
        }
        if (flags & cluster_has_uv0) vertex.uv0 = mesh.uv0[i];
        if (flags & cluster_has_uv1) vertex.uv1 = mesh.uv1[i];
        if (flags & cluster_has_color) {
            const vec4 color = mesh.colors[i];
            vertex.color = {glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a})};
        }
        if (flags & cluster_has_rest_vertex) vertex.rest_vertex = mesh.rest_vertices[i];
    });
    number_sites(vertices);
    if (flags & cluster_has_rest_vertex) part_sites(vertices, *mesh.deformation);
    return vertices;
}

uint pack_direction(vec3 direction) {
    const float norm = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (!std::isnormal(norm)) return 0;
    const vec2 point = vec2(direction) / norm;
    return glm::packSnorm2x16(direction.z < 0 ? fold(point) : point);
}

vec3 unpack_direction(uint packed) {
    const vec2 point = glm::unpackSnorm2x16(packed);
    const float z = 1 - std::abs(point.x) - std::abs(point.y);
    return glm::normalize(vec3(z < 0 ? fold(point) : point, z));
}

vec4 unpack_color(uvec2 packed) {
    return {glm::unpackUnorm2x16(packed.x), glm::unpackUnorm2x16(packed.y)};
}

}  // namespace oriel
