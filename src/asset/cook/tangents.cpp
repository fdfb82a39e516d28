#include "asset/cook/tangents.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/parallel.h"

namespace oriel {
namespace {

dvec3 unit_or_zero(const dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : dvec3(0);
}

/// The direction in which u grows across a triangle.
struct FaceTangent {
    vec3 along{0};
    float sign = 0;  // of the bitangent; 0 if the triangle has no area, in space or in the texture
};

FaceTangent face_tangent(const MeshData& mesh, std::span<const vec2> uvs, std::size_t face) {
    const uint* corner = &mesh.indices[face * 3];
    const auto edge = [&](int to) { return dvec3(mesh.positions[corner[to]]) - dvec3(mesh.positions[corner[0]]); };
    const dvec2 first = dvec2(uvs[corner[1]]) - dvec2(uvs[corner[0]]);
    const dvec2 second = dvec2(uvs[corner[2]]) - dvec2(uvs[corner[0]]);
    const double area = first.x * second.y - first.y * second.x;
    if (area == 0 || glm::cross(edge(1), edge(2)) == dvec3(0)) return {};
    const double winding = area > 0 ? 1 : -1;
    // glTF's v runs down the image, and the bitangent up.
    return {unit_or_zero(edge(1) * second.y - edge(2) * first.y) * winding, float(-winding)};
}

/// The corners of all triangles, listed by the vertex that they share once equal vertices are welded.
struct Corners {
    std::vector<uint> welded;  // by corner
    std::vector<uint> firsts;  // by welded vertex, into `listed`
    std::vector<uint> listed;

    Corners(const MeshData& mesh, std::span<const vec2> uvs) : welded(mesh.indices.size()), listed(welded.size()) {
        const meshopt_Stream streams[] = {{mesh.positions.data(), sizeof(vec3), sizeof(vec3)},
                                          {mesh.normals.data(), sizeof(vec3), sizeof(vec3)},
                                          {uvs.data(), sizeof(vec2), sizeof(vec2)}};
        std::vector<uint> remap(mesh.positions.size());
        firsts.resize(1 + meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                                           remap.size(), streams, std::size(streams)));
        for (std::size_t corner = 0; corner < welded.size(); ++corner) {
            ++firsts[welded[corner] = remap[mesh.indices[corner]]];
        }
        std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
        for (auto corner = uint(welded.size()); corner-- > 0;) listed[--firsts[welded[corner]]] = corner;
    }

    static uint next(uint corner) { return corner - corner % 3 + (corner + 1) % 3; }
    static uint previous(uint corner) { return corner - corner % 3 + (corner + 2) % 3; }
};

class TangentBuilder {
public:
    TangentBuilder(const MeshData& mesh, std::span<const vec2> uvs)
        : mesh_(mesh), corners_(mesh, uvs), faces_(mesh.indices.size() / 3), tangents_(mesh.indices.size()) {
        parallel_for_small(faces_.size(), [&](std::size_t face) { faces_[face] = face_tangent(mesh, uvs, face); });
    }

    /// One for each corner.
    std::vector<vec4> build() && {
        parallel_for_small(corners_.firsts.size() - 1, [&](std::size_t vertex) {
            const uint first = corners_.firsts[vertex];
            build_vertex(std::span(corners_.listed).subspan(first, corners_.firsts[vertex + 1] - first));
        });
        return std::move(tangents_);
    }

private:
    float sign_at(uint corner) const { return faces_[corner / 3].sign; }

    /// The face's tangent in the plane of the normal, weighed by the corner's angle in that plane.
    dvec3 share_of(uint corner, const dvec3& normal) const {
        const auto flat = [&](const dvec3& vector) { return unit_or_zero(vector - normal * glm::dot(normal, vector)); };
        const auto toward = [&](uint other) {
            return flat(dvec3(mesh_.positions[mesh_.indices[other]]) - dvec3(mesh_.positions[mesh_.indices[corner]]));
        };
        const double cosine = glm::dot(toward(Corners::next(corner)), toward(Corners::previous(corner)));
        return flat(faces_[corner / 3].along) * std::acos(std::clamp(cosine, -1.0, 1.0));
    }

    /// Corners that are joined by edges, and mirrored alike, share the mean of their tangents.
    void build_vertex(std::span<uint> own) {
        thread_local std::vector<uint> group;
        thread_local std::vector<dvec3> sums;
        const auto entered_from = [&](uint corner) { return corners_.welded[Corners::previous(corner)]; };
        std::ranges::sort(own, {}, [&](uint corner) { return std::pair(entered_from(corner), corner); });
        group.resize(own.size());
        std::iota(group.begin(), group.end(), 0u);
        const auto root = [&](uint index) {
            while (group[index] != index) index = group[index] = group[group[index]];
            return index;
        };
        for (uint i = 0; i < own.size(); ++i) {
            const uint left_to = corners_.welded[Corners::next(own[i])];
            const auto across = std::ranges::lower_bound(own, left_to, {}, entered_from);
            if (across == own.end() || entered_from(*across) != left_to || sign_at(*across) != sign_at(own[i]))
                continue;
            const uint joined = root(uint(across - own.begin()));
            group[root(i)] = joined;
        }

        const dvec3 normal = unit_or_zero(mesh_.normals[mesh_.indices[own.front()]]);
        sums.assign(own.size(), dvec3(0));
        for (uint i = 0; i < own.size(); ++i) sums[root(i)] += share_of(own[i], normal);
        // Corners without a tangent of their own borrow one.
        const dvec3 axis = std::abs(normal.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 1, 0);
        vec4 spare(unit_or_zero(axis - normal * glm::dot(normal, axis)), 1);
        for (uint i = 0; i < own.size(); ++i) {
            if (sums[root(i)] != dvec3(0))
                spare = tangents_[own[i]] = vec4(unit_or_zero(sums[root(i)]), sign_at(own[i]));
        }
        for (uint i = 0; i < own.size(); ++i) {
            if (sums[root(i)] == dvec3(0)) tangents_[own[i]] = spare;
        }
    }

    const MeshData& mesh_;
    Corners corners_;
    std::vector<FaceTangent> faces_;
    std::vector<vec4> tangents_;
};

std::vector<uint> add_tangents(MeshData& mesh, std::span<const vec2> uvs, std::size_t most_copies) {
    if (mesh.topology != Topology::triangles || mesh.indices.empty() || mesh.normals.empty() || uvs.empty()) return {};
    const std::vector<vec4> by_corner = TangentBuilder(mesh, uvs).build();
    std::vector<vec4> tangents(mesh.positions.size(), vec4(0));
    std::vector<uint> indices = mesh.indices;
    std::vector<uint> originals;
    std::map<std::tuple<uint, float, float, float, float>, uint> copies;
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const vec4 tangent = by_corner[corner];
        uint& vertex = indices[corner];
        if (tangents[vertex].w == 0) tangents[vertex] = tangent;
        if (tangents[vertex] == tangent) continue;
        const auto [copy, is_new] =
            copies.try_emplace({vertex, tangent.x, tangent.y, tangent.z, tangent.w}, uint(tangents.size()));
        if (is_new) {
            if (originals.size() == most_copies) return {};
            originals.push_back(vertex);
            tangents.push_back(tangent);
        }
        vertex = copy->second;
    }
    const auto append_copies = [&](auto& values) {
        if (values.empty()) return;
        values.reserve(tangents.size());
        for (const uint original : originals) values.push_back(values[original]);
    };
    append_copies(mesh.positions);
    append_copies(mesh.normals);
    append_copies(mesh.uv0);
    append_copies(mesh.uv1);
    append_copies(mesh.colors);
    mesh.tangents = std::move(tangents);
    mesh.indices = std::move(indices);
    return originals;
}

}  // namespace

std::vector<uint> add_tangents(MeshData& mesh, std::span<const vec2> uvs) {
    return add_tangents(mesh, uvs, mesh.indices.size());
}

bool drop_void_tangents(MeshData& mesh) {
    if (mesh.topology != Topology::triangles || mesh.tangents.size() != mesh.positions.size()) return false;
    const auto is_void = [&](uint index) {
        return index < mesh.tangents.size() && vec3(mesh.tangents[index]) == vec3(0);
    };
    for (std::size_t first = 0; first + 3 <= mesh.indices.size(); first += 3) {
        const std::span corners = std::span(mesh.indices).subspan(first, 3);
        if (!std::ranges::all_of(corners, is_void)) continue;
        const vec3 origin = mesh.positions[corners[0]];
        if (glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin) == vec3(0)) continue;
        mesh.tangents.clear();
        return true;
    }
    return false;
}

std::vector<uint> add_default_tangents(MeshData& mesh, std::span<const vec2> uvs) {
    constexpr std::size_t always_allowed = 1024;
    std::vector<uint> originals = add_tangents(mesh, uvs, always_allowed + mesh.positions.size() / 8);
    mesh.tangents_follow_uv0 = !mesh.tangents.empty();
    return originals;
}

}  // namespace oriel
