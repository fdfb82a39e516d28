#include "asset/paint/paint_mesh.h"

#include <algorithm>
#include <span>

#include "asset/cook/cluster/block.h"

namespace oriel {
namespace {

constexpr std::size_t triangles_per_run = 64;
/// Beyond this, a float no longer tells the inside of an island from its rim.
constexpr float farthest_texel = 1 << 17;

double texel_visits_of(const PaintTriangle& triangle) {
    for (const vec2& texel : triangle.texels) {
        if (!glm::all(glm::lessThan(glm::abs(texel), vec2(farthest_texel)))) return infinity;
    }
    const dvec2 one = triangle.texels[1] - triangle.texels[0];
    const dvec2 other = triangle.texels[2] - triangle.texels[0];
    return std::abs(one.x * other.y - one.y * other.x) / 2 +
           paint_block_side * (glm::length(one) + glm::length(other) + paint_block_side);
}

/// Halves a region, which is `blocks` large, until it is one block.
void visit_region(const PaintTriangle& triangle, ivec2 first, ivec2 blocks,
                  const std::function<bool(const vec3&, float)>& is_wanted, const std::function<void(ivec2)>& visit) {
    const vec2 half_size = vec2(blocks * paint_block_side) / 2.0f;
    const vec4 nearest = surface_near(triangle, vec2(first) + half_size);
    const float radius = glm::length(half_size);
    if (nearest.w > radius + island_rim || !is_wanted(vec3(nearest), radius)) return;
    if (blocks == ivec2(1)) return visit(first);
    const ivec2 along = blocks.x > blocks.y ? ivec2(1, 0) : ivec2(0, 1);
    const ivec2 cut = blocks / 2 * along;
    visit_region(triangle, first, blocks * (1 - along) + cut, is_wanted, visit);
    visit_region(triangle, first + cut * paint_block_side, blocks - cut, is_wanted, visit);
}

}  // namespace

PaintMesh::PaintMesh(std::vector<PaintTriangle> triangles)
    : triangles_(std::move(triangles)), runs_(divide_up(triangles_.size(), triangles_per_run)) {
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        for (const vec3& corner : triangles_[index].corners) runs_[index / triangles_per_run].add(dvec3(corner));
        texel_visits_ += texel_visits_of(triangles_[index]);
    }
}

std::vector<PaintTriangle> PaintMesh::within_brush(const dmat4& brush_from_mesh) const {
    std::vector<PaintTriangle> found;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        if (!reaches_brush(runs_[run], brush_from_mesh)) continue;
        const std::span rest = std::span(triangles_).subspan(run * triangles_per_run);
        for (PaintTriangle triangle : rest.first(std::min(rest.size(), triangles_per_run))) {
            for (vec3& corner : triangle.corners) corner = brush_from_mesh * dvec4(corner, 1);
            const auto& [a, b, c] = triangle.corners;
            if (glm::length(mat3(a, b, c) * nearest_on_triangle(a, b, c)) < 1) found.push_back(triangle);
        }
    }
    return found;
}

bool reaches_brush(const Box& box, const dmat4& brush_from_box) {
    const Box around = transformed(box, brush_from_box);
    return !around.empty() && glm::length(glm::clamp(dvec3(0), around.min, around.max)) < 1;
}

std::vector<PaintTriangle> map_triangles(const ClusterMesh& mesh, const TextureSlot& slot, uvec2 size) {
    std::vector<PaintTriangle> triangles;
    for (uint index = 0; mesh.topology == Topology::triangles && index < mesh.cluster_count; ++index) {
        if (lod_level(cluster_at(mesh, index)) != 0) continue;
        const MeshData cluster = decode_cluster(mesh, index);
        const std::vector<vec2>& uvs = slot.uv_set == 0 ? cluster.uv0 : cluster.uv1;
        if (uvs.empty()) return {};
        for (std::size_t first = 0; first < cluster.indices.size(); first += 3) {
            PaintTriangle& triangle = triangles.emplace_back();
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const uint vertex = cluster.indices[first + corner];
                triangle.texels[corner] = slot.transform * vec3(uvs[vertex], 1) * vec2(size);
                triangle.corners[corner] = cluster.positions[vertex];
            }
        }
    }
    return triangles;
}

void for_each_block(const PaintTriangle& triangle, const std::function<bool(const vec3&, float)>& is_wanted,
                    const std::function<void(ivec2)>& visit) {
    const auto& [a, b, c] = triangle.texels;
    const ivec2 first(glm::floor(glm::min(glm::min(a, b), c) - island_rim));
    const ivec2 end(glm::ceil(glm::max(glm::max(a, b), c) + island_rim));
    visit_region(triangle, first, divide_up(end - first, ivec2(paint_block_side)), is_wanted, visit);
}

}  // namespace oriel
