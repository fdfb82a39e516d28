// The points are sorted into bins, and each triangle over them is tested against those in the bins that it covers.
#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <numeric>

#include "asset/cook/cluster/block.h"
#include "asset/paint/painted_texture.h"
#include "scene/query/maps/height_query.h"

namespace oriel::scene {
namespace {

class PointBins {
public:
    explicit PointBins(const HeightQuery& request) : side_(int(std::sqrt(double(request.x.size())) / 2) + 1) {
        const auto [left, right] = std::ranges::minmax(request.x);
        const auto [back, front] = std::ranges::minmax(request.z);
        area_ = {{left, back}, {right, front}};
        bins_per_metre_ = double(side_) / glm::max(area_.max - area_.min, 1e-6);
        const auto index_of = [&](std::size_t point) {
            const ivec2 bin = bin_of({request.x[point], request.z[point]});
            return bin.y * side_ + bin.x;
        };
        starts_.resize(std::size_t(side_) * side_ + 1);
        for (std::size_t point = 0; point < request.x.size(); ++point) ++starts_[index_of(point)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        points_.resize(request.x.size());
        for (uint point = 0; point < points_.size(); ++point) points_[--starts_[index_of(point)]] = point;
    }

    const Area& area() const { return area_; }

    template <class Visit>
    void for_each_near(const Area& area, const Visit& visit) const {
        if (!area.touches(area_)) return;
        const ivec2 first = bin_of(area.min);
        const ivec2 last = bin_of(area.max);
        for (int row = first.y; row <= last.y; ++row) {
            for (uint i = starts_[row * side_ + first.x]; i < starts_[row * side_ + last.x + 1]; ++i) visit(points_[i]);
        }
    }

private:
    ivec2 bin_of(const dvec2& point) const {
        return glm::clamp((point - area_.min) * bins_per_metre_, 0.0, side_ - 1.0);
    }

    int side_;
    Area area_;
    dvec2 bins_per_metre_{1};
    std::vector<uint> starts_;
    std::vector<uint> points_;
};

uint wrapped_texel(float coordinate, uint size, Wrap wrap) {
    if (wrap == Wrap::repeat) coordinate = glm::fract(coordinate);
    if (wrap == Wrap::mirror) coordinate = 1 - std::abs(glm::mod(coordinate, 2.0f) - 1);
    return coordinate > 0 ? uint(std::min(coordinate * float(size), float(size - 1))) : 0;
}

vec4 nearest_texel(const TextureSlot& slot, const vec2& uv) {
    const std::shared_ptr<const TextureData> painted = as_painted(slot.texture) ? flattened(slot.texture) : nullptr;
    const TextureData& texture = painted ? *painted : *slot.texture;
    const vec2 place = slot.transform * vec3(uv, 1);
    return read_pixel(texture, {wrapped_texel(place.x, texture.size.x, slot.sampler.wrap_u),
                                wrapped_texel(place.y, texture.size.y, slot.sampler.wrap_v)});
}

/// A place on a triangle.
struct TrianglePoint {
    const uint* corners;
    vec3 weights;

    template <class Value>
    Value of(const std::vector<Value>& values) const {
        return values[corners[0]] * weights.x + values[corners[1]] * weights.y + values[corners[2]] * weights.z;
    }
};

vec4 base_color(const MaterialData& material, const MeshData& mesh, const TrianglePoint& spot) {
    const vec4 color = material.base_color * (mesh.colors.empty() ? vec4(1) : spot.of(mesh.colors));
    const TextureSlot& slot = material.base_color_texture;
    if (!slot.texture || slot.texture->captured) return color;
    const std::vector<vec2>& uvs = slot.uv_set == 0 ? mesh.uv0 : mesh.uv1;
    return color * nearest_texel(slot, uvs.empty() ? vec2(0) : spot.of(uvs));
}

class MeshHeightFinder {
public:
    MeshHeightFinder(const HeightQuery& request, Surfaces& surfaces)
        : request_(request),
          surfaces_(surfaces),
          bins_(request),
          toward_viewer_(request.band.look == Looking::down ? 1 : -1) {}

    void test(const GroundMesh& mesh) {
        tint_ = mesh.tint;
        if (!mesh.copies) return test_copy(mesh, mesh.world_from_entity);
        for (const dmat4& copy : mesh.copies->entity_from_copy) test_copy(mesh, mesh.world_from_entity * copy);
    }

private:
    bool may_matter(const Box& box, const dmat4& world_from_box) const {
        constexpr double rounding = 1e-6;  // the boxes of nodes are floats
        if (box.empty()) return false;
        const dvec3 margin = rounding * glm::max(glm::abs(box.min), glm::abs(box.max)) + rounding;
        const Box placed = transformed({box.min - margin, box.max + margin}, world_from_box);
        const Band& band = request_.band;
        if ((band.min && placed.max.y < *band.min) || (band.max && placed.min.y > *band.max)) return false;
        return bins_.area().touches(area_of(placed));
    }

    void test_copy(const GroundMesh& mesh, const dmat4& world_from_copy) {
        if (!may_matter(mesh.model_pose->bounds, world_from_copy)) return;
        for (std::size_t index = 0; index < mesh.flat->parts.size(); ++index) {
            const ModelPart& part = mesh.flat->parts[index];
            world_from_mesh_ = world_from_copy * mesh.model_pose->pieces[part.piece].model_from_piece;
            if (part.mesh->topology != Topology::triangles) continue;
            if (!may_matter(mesh.model_pose->part_bounds[index], world_from_mesh_)) continue;
            material_ = mesh.materials[index].get();
            const dmat3 axes(world_from_mesh_);
            handedness_ = glm::determinant(axes) < 0 ? -1 : 1;
            normal_matrix_ = handedness_ * dmat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                                 glm::cross(axes[0], axes[1]));
            if (part.deforms) {
                test_triangles(mesh.flat->deformed_mesh(*mesh.model_pose, part));
            } else {
                test_node(*part.mesh, 0);
            }
        }
    }

    void test_node(const ClusterMesh& mesh, uint index) {
        const ClusterNode node = node_at(mesh, index);
        const dvec3 center(node.box_center);
        if (!may_matter({center - dvec3(node.box_half_size), center + dvec3(node.box_half_size)}, world_from_mesh_))
            return;
        const uint first = first_child(mesh, index);
        for (uint child = first; child < first + node.child_count; ++child) {
            if (!node.is_leaf) {
                test_node(mesh, child);
            } else if (lod_level(cluster_at(mesh, child)) == 0) {
                test_triangles(decode_cluster(mesh, child));
            }
        }
    }

    void test_triangles(const MeshData& mesh) {
        points_.clear();
        for (const vec3& position : mesh.positions) points_.emplace_back(world_from_mesh_ * dvec4(position, 1));
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) test_triangle(mesh, &mesh.indices[i]);
    }

    /// Two triangles get opposite values for the edge that they share, so no point slips between them.
    void test_triangle(const MeshData& mesh, const uint* corners) {
        const dvec3 &a = points_[corners[0]], &b = points_[corners[1]], &c = points_[corners[2]];
        const dvec3 face = handedness_ * glm::cross(b - a, c - a);
        const double side = face.y * toward_viewer_ > 0 ? 1 : -1;
        if (face.y == 0 || (side < 0 && !material_->double_sided)) return;
        const Box box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        bins_.for_each_near(area_of(box), [&](uint point) {
            const double x = request_.x[point];
            const double z = request_.z[point];
            const auto edge = [&](const dvec3& from, const dvec3& to) {
                return (from.x - x) * (to.z - z) - (from.z - z) * (to.x - x);
            };
            dvec3 weights(edge(b, c), edge(c, a), edge(a, b));
            weights /= weights.x + weights.y + weights.z;
            if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) return;
            const double height = a.y + weights.y * (b.y - a.y) + weights.z * (c.y - a.y);
            if (request_.prefers(height, surfaces_.heights[point]))
                accept(point, height, mesh, {corners, weights}, face, side);
        });
    }

    void accept(uint point, double height, const MeshData& mesh, const TrianglePoint& spot, const dvec3& face,
                double side) {
        if (request_.colors || material_->alpha_masked) {
            const vec4 color = base_color(*material_, mesh, spot);
            if (material_->alpha_masked && color.a < material_->alpha_cutoff) return;
            if (request_.colors) surfaces_.colors[point] = vec3(color) * tint_;
        }
        const dvec3 smooth = mesh.normals.empty() ? face : normal_matrix_ * dvec3(spot.of(mesh.normals));
        surfaces_.heights[point] = height;
        surfaces_.normals[point] = side * glm::normalize(smooth.y * face.y > 0 ? smooth : face);
    }

    const HeightQuery& request_;
    Surfaces& surfaces_;
    PointBins bins_;
    double toward_viewer_;
    // Of the part being tested.
    const MaterialData* material_ = nullptr;
    vec3 tint_{1};
    dmat4 world_from_mesh_{1};
    dmat3 normal_matrix_{1};
    double handedness_ = 1;
    std::vector<dvec3> points_;
};

}  // namespace

void query_mesh_heights(std::span<const GroundMesh> meshes, const HeightQuery& request, Surfaces& surfaces) {
    MeshHeightFinder finder(request, surfaces);
    for (const GroundMesh& mesh : meshes) finder.test(mesh);
}

}  // namespace oriel::scene
