#include "scene/query/ray_cast.h"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "asset/cook/cluster/block.h"
#include "asset/terrain/ray.h"
#include "scene/terrain/placed_terrain.h"

namespace oriel::scene {
namespace {

/// Boxes are moved into the ray's space, rather than the ray into theirs, since a flattened mesh has no inverse.
class Caster {
public:
    Caster(const dvec3& origin, const dvec3& direction, double length) : length_(length) {
        const dmat3 world_from_ray = rotation_toward(-direction);
        ray_from_world_ = glm::transpose(world_from_ray);
        origin_ = origin;
    }

    /// The ray starts at the origin of its space and runs along +Z.
    dmat4 ray_from(dmat4 world_from_object) const {
        world_from_object[3] -= dvec4(origin_, 0);
        return dmat4(ray_from_world_) * world_from_object;
    }

    double distance_to(const Box& box, const dmat4& ray_from_box) const {
        constexpr double rounding = 1e-6;  // the boxes of nodes are floats
        const Box seen = transformed(box, ray_from_box);
        const double margin = rounding * glm::length(seen.half_size());
        const bool is_met = std::max(seen.min.x, seen.min.y) <= margin && std::min(seen.max.x, seen.max.y) >= -margin &&
                            seen.max.z >= -margin && seen.min.z - margin <= length_;
        return is_met ? std::max(seen.min.z, 0.0) : infinity;
    }

    void test_entity(const World& world, uint entity) {
        const Node& own = world[entity];
        const FlatModel& flat = *world.flat(entity);
        const ModelPose& model_pose = world.model_pose(entity);
        const dmat4 world_from_entity = own.world_from_entity();
        for (uint copy = 0; copy < own.copy_count(); ++copy) {
            const dmat4 ray_from_copy = ray_from(own.world_from_copy(world_from_entity, copy));
            if (distance_to(model_pose.bounds, ray_from_copy) == infinity) continue;
            for (std::size_t index = 0; index < flat.parts.size(); ++index) {
                const ModelPart& part = flat.parts[index];
                const dmat4 ray_from_mesh = ray_from_copy * model_pose.pieces[part.piece].model_from_piece;
                if (part.mesh->topology != Topology::triangles) continue;
                if (distance_to(model_pose.part_bounds[index], ray_from_mesh) == infinity) continue;
                candidate_ = {entity, own.first_id + copy * uint(flat.pieces.size()) + part.piece};
                if (part.deforms) {
                    test_triangles(flat.deformed_mesh(model_pose, part), ray_from_mesh);
                } else {
                    test_node(*part.mesh, 0, ray_from_mesh);
                }
            }
        }
    }

    std::optional<Intersection> nearest;

private:
    void test_node(const ClusterMesh& mesh, uint index, const dmat4& ray_from_mesh) {
        const ClusterNode node = node_at(mesh, index);
        const dvec3 center(node.box_center);
        const dvec3 reach = dvec3(node.box_half_size) + 2e-7 * glm::abs(center);
        if (distance_to({center - reach, center + reach}, ray_from_mesh) == infinity) return;
        const uint first = first_child(mesh, index);
        for (uint child = first; child < first + node.child_count; ++child) {
            if (!node.is_leaf) {
                test_node(mesh, child, ray_from_mesh);
                continue;
            }
            const Cluster cluster = cluster_at(mesh, child);
            const dvec3 low = dvec3(cluster.grid_min) * double(cluster.grid_step);
            const Box box{low, low + dvec3(cluster.grid_size) * double(cluster.grid_step)};
            if (lod_level(cluster) != 0 || distance_to(box, ray_from_mesh) == infinity) continue;
            test_triangles(decode_cluster(mesh, child), ray_from_mesh);
        }
    }

    /// Woop, Benthin and Wald 2013, "Watertight ray/triangle intersection": neighbours get opposite values for an edge.
    void test_triangles(const MeshData& mesh, const dmat4& ray_from_mesh) {
        std::vector<dvec3> points;
        points.reserve(mesh.positions.size());
        for (const vec3& position : mesh.positions) points.emplace_back(ray_from_mesh * dvec4(position, 1));
        const auto edge = [](const dvec3& from, const dvec3& to) { return from.x * to.y - from.y * to.x; };
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const dvec3 &a = points[mesh.indices[i]], &b = points[mesh.indices[i + 1]],
                        &c = points[mesh.indices[i + 2]];
            const dvec3 weights(edge(b, c), edge(c, a), edge(a, b));
            const double sum = weights.x + weights.y + weights.z;
            if (sum == 0 || glm::any(glm::lessThan(weights / sum, dvec3(0)))) continue;
            const double distance = glm::dot(weights / sum, dvec3(a.z, b.z, c.z));
            if (distance < 0 || distance > length_) continue;
            const dvec3 normal = glm::normalize(glm::cross(b - a, c - a));
            length_ = candidate_.distance = distance;
            candidate_.normal = (normal.z > 0 ? -normal : normal) * ray_from_world_;
            nearest = candidate_;
        }
    }

    dmat3 ray_from_world_;
    dvec3 origin_;
    double length_;
    Intersection candidate_;
};

}  // namespace

std::optional<Intersection> cast_ray(World& world, const dvec3& origin, const dvec3& direction, double length) {
    Caster caster(origin, direction, length);
    const dmat4 ray_from_world = caster.ray_from(dmat4(1));
    world.search([&](const Box& box) { return caster.distance_to(box, ray_from_world); },
                 [&](uint entity) {
                     if (world[entity].mesh_renderer) caster.test_entity(world, entity);
                 });
    std::optional<Intersection> nearest = caster.nearest;
    for (const auto& [terrain, place, entity] : placed_terrains(world)) {
        const auto hit = cast_at_terrain(*terrain, origin - place, direction, nearest ? nearest->distance : length);
        if (hit) nearest = {entity, world[entity].first_id, hit->distance, hit->normal};
    }
    return nearest;
}

}  // namespace oriel::scene
