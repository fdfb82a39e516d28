#include "scene/query/framing.h"

#include <algorithm>
#include <array>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <queue>

#include "asset/cook/cluster/block.h"
#include "base/transforms.h"
#include "scene/world/transform.h"

namespace oriel::scene {
namespace {

constexpr double azimuth_degrees = 30;  // from the front toward +X
constexpr double fill = 0.88;           // of the picture's width or height

// The reach of a shape is the largest dot product of a direction with any of its points.

double reach(const Box& box, const dvec3& direction) {
    return glm::dot(box.center(), direction) + glm::dot(box.half_size(), glm::abs(direction));
}

/// Exact. Decodes only the clusters whose boxes reach past the best vertex so far.
double reach(const ClusterMesh& mesh, const dvec3& direction) {
    std::priority_queue<std::pair<double, uint>> candidates;
    for (uint index = 0; index < mesh.cluster_count; ++index) {
        const Cluster& cluster = cluster_at(mesh, index);
        if (lod_level(cluster) != 0) continue;
        const dvec3 low(cluster.grid_min);
        candidates.emplace(reach(Box{low, low + dvec3(cluster.grid_size)}, direction) * cluster.grid_step, index);
    }
    double best = -infinity;
    for (; !candidates.empty() && candidates.top().first > best; candidates.pop()) {
        for (const vec3& position : decode_cluster(mesh, candidates.top().second).positions) {
            best = std::max(best, glm::dot(dvec3(position), direction));
        }
    }
    return best;
}

/// An instance that may be the one that reaches furthest.
struct Candidate {
    double box_reach = 0;
    double origin_reach = 0;
    dvec3 direction{0};  // in the mesh's space
    uint entity = 0;
    const ModelPart* part = nullptr;

    bool operator<(const Candidate& other) const { return box_reach > other.box_reach; }
};

/// Exact, in the mesh's space.
double reach(const World& world, const Candidate& candidate) {
    if (!candidate.part->deforms) return reach(*candidate.part->mesh, candidate.direction);
    const MeshData mesh =
        world.flat(candidate.entity)->deformed_mesh(world.model_pose(candidate.entity), *candidate.part);
    double best = -infinity;
    for (const uint index : mesh.indices)
        best = std::max(best, glm::dot(dvec3(mesh.positions[index]), candidate.direction));
    return best;
}

/// The instances whose boxes reach furthest from `origin`, the furthest first.
std::vector<Candidate> furthest_instances(const World& world, const dvec3& origin, const dvec3& direction,
                                          std::size_t count) {
    const dvec4 plane(direction, -glm::dot(origin, direction));
    std::vector<Candidate> heap;
    const auto offer = [&](const Candidate& candidate) {
        if (heap.size() == count) {
            if (candidate.box_reach <= heap.front().box_reach) return;
            std::pop_heap(heap.begin(), heap.end());
            heap.pop_back();
        }
        heap.push_back(candidate);
        std::push_heap(heap.begin(), heap.end());
    };
    for (uint entity = 0; entity < world.end(); ++entity) {
        const Node& node = world[entity];
        if (!node.mesh_renderer || !node.shown) continue;
        const std::vector<ModelPart>& parts = world.flat(entity)->parts;
        const ModelPose& model_pose = world.model_pose(entity);
        const dmat4 world_from_entity = node.world_from_entity();
        for (uint copy = 0; copy < node.copy_count(); ++copy) {
            const dvec4 model_plane = plane * node.world_from_copy(world_from_entity, copy);
            for (std::size_t i = 0; i < parts.size(); ++i) {
                const dvec4 mesh_plane = model_plane * model_pose.pieces[parts[i].piece].model_from_piece;
                const dvec3 along(mesh_plane);
                if (along == dvec3(0)) continue;
                offer({mesh_plane.w + reach(model_pose.part_bounds[i], along), mesh_plane.w, along, entity, &parts[i]});
            }
        }
    }
    std::sort_heap(heap.begin(), heap.end());
    return heap;
}

/// Measured from `origin`. Exact, unless very many instances compete: then the rest count with their boxes.
double reach(const World& world, const dvec3& origin, const dvec3& direction) {
    constexpr std::size_t max_exact_instances = 64;
    const std::vector<Candidate> candidates = furthest_instances(world, origin, direction, max_exact_instances + 1);
    double best = -infinity;
    for (const uint entity : world.landform_holders()) {
        const Box box = world.bounds_of(entity);
        if (world[entity].shown && !box.empty())
            best = std::max(best, reach({box.min - origin, box.max - origin}, direction));
    }
    for (std::size_t i = 0; i < candidates.size() && candidates[i].box_reach > best; ++i) {
        const Candidate& candidate = candidates[i];
        if (i == max_exact_instances) return candidate.box_reach;
        best = std::max(best, candidate.origin_reach + reach(world, candidate));
    }
    if (best != -infinity) return best;
    for (const uint entity : world.bounded_holders()) {
        const Box box = world.component_bounds(entity);
        if (world[entity].shown && !box.empty())
            best = std::max(best, reach({box.min - origin, box.max - origin}, direction));
    }
    return best == -infinity ? 0 : best;
}

/// Above the horizon. What lies flat, as a floor plan or a landscape does, would show little but its edge from low
/// down.
double elevation_radians(const Box& bounds) {
    constexpr double upright_degrees = 20;
    constexpr double flat_degrees = 45;
    const dvec3 size = bounds.empty() ? dvec3(0) : bounds.half_size();
    const double footprint = std::min(size.x, size.z);
    const double uprightness = footprint > 0 ? glm::smoothstep(0.25, 0.75, size.y / footprint) : 1;
    return glm::radians(std::lerp(flat_degrees, upright_degrees, uprightness));
}

/// Two opposite sides of a frustum, slid up to the geometry. They meet in a line.
struct Wedge {
    double across = 0;
    double back = 0;
};

Wedge fit_wedge(const World& world, const dvec3& origin, const dvec3& across, const dvec3& back, double slope) {
    const double high = reach(world, origin, back * slope + across);
    const double low = reach(world, origin, back * slope - across);
    return {(high - low) / 2, (high + low) / (2 * slope)};
}

}  // namespace

PlacedCamera frame_world(World& world, double aspect, double vertical_fov_radians) {
    const Box bounds = world.bounds();
    const double azimuth = glm::radians(azimuth_degrees);
    const dmat3 world_from_y_up = world.is_z_up() ? z_up_from_y_up : dmat3(1);
    const double elevation = elevation_radians(transformed(bounds, dmat4(glm::transpose(world_from_y_up))));
    const dvec3 back = world_from_y_up * dvec3(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                                               std::cos(azimuth) * std::cos(elevation));
    PlacedCamera camera{.world_from_view = rotation_toward(-back, world.up()),
                        .lens = {.vertical_fov_radians = vertical_fov_radians, .near = 0}};
    const dvec3 center = bounds.empty() ? dvec3(0) : bounds.center();
    const double radius = bounds.empty() ? 0 : glm::length(bounds.half_size());
    if (radius == 0) {
        camera.eye = center + back;
        return camera;
    }

    const double slope_y = std::tan(vertical_fov_radians / 2) * fill;
    dvec2 slopes(slope_y * aspect, slope_y);
    const auto fit = [&](int axis) {
        return fit_wedge(world, center, camera.world_from_view[axis], back, slopes[axis]);
    };
    std::array wedges = {fit(0), fit(1)};
    constexpr double least_gap = 0.1;  // in radii, for a shape that points at the eye
    const double distance = std::max({wedges[0].back, wedges[1].back, reach(world, center, back) + least_gap * radius});

    // Where there is room to spare, narrow the wedge until its edge nears the eye, which centres the geometry.
    constexpr int most_steps = 6;
    for (int axis = 0; axis < 2; ++axis) {
        const double widest = slopes[axis];
        for (int step = 0; step < most_steps; ++step) {
            const double ratio = wedges[axis].back / distance;
            if (ratio <= 0 || std::abs(ratio - 1) < 0.01) break;
            slopes[axis] = std::min(slopes[axis] * ratio, widest);
            wedges[axis] = fit(axis);
        }
    }
    const dvec3 eye(wedges[0].across, wedges[1].across, distance);
    camera.eye = center + camera.world_from_view * eye;
    return camera;
}

Lens fit_clip_planes(Lens lens, const Box& bounds, const dvec3& eye, const dmat3& world_from_view) {
    const Box around_eye = bounds.empty() ? Box{dvec3(-1), dvec3(1)} : Box{bounds.min - eye, bounds.max - eye};
    const double nearest = -reach(around_eye, world_from_view[2]);
    const double furthest = reach(around_eye, -world_from_view[2]);
    const double radius = glm::length(around_eye.half_size());

    // Reversed float depth loses nothing to a close near plane, so among the geometry it can be very close.
    constexpr double closest_in_radii = 1e-4;
    constexpr double closest_metres = 0.001;
    const double closest = radius > 0 ? std::min(radius * closest_in_radii, closest_metres) : closest_metres;
    if (lens.near == 0) lens.near = std::min(std::max(nearest / 2, closest), lens.far / 2);
    // Orthographic depth is linear, so a far plane beyond the scene would only waste its precision.
    if (lens.orthographic) lens.far = std::min(lens.far, std::max(furthest, lens.near) * 1.5);
    return lens;
}

}  // namespace oriel::scene
