#include "scene/query/queries.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/spelling.h"
#include "scene/components/camera.h"
#include "scene/components/capture.h"
#include "scene/nest/contents.h"
#include "scene/scatter/placement.h"

namespace oriel::scene {
namespace {

std::vector<uint> sorted(std::vector<uint> entities) {
    std::ranges::sort(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    return entities;
}

template <class Test>
void add_entities(World& world, const Test& test, std::vector<uint>& found) {
    world.search([&](const Box& box) { return test(box) ? 0 : INFINITY; },
                 [&](uint entity) { found.push_back(entity); });
}

template <class Test>
void add_lights(World& world, const Box& box, const Test& test, std::vector<uint>& found) {
    const LightSet& lights = world.lights();
    lights.for_each_reaching(box, [&](uint slot) {
        const std::optional<PlacedLight>& light = lights.slots()[slot];
        if (light && test(*light)) found.push_back(light->entity);
    });
}

bool any_light(const PlacedLight&) {
    return true;
}

bool has_cameras(const World& world, uint entity) {
    if (world[entity].get<component::Camera>()) return true;
    const FlatModel& flat = *world.flat(entity);
    return std::ranges::any_of(flat.fixtures, [&](uint node) { return flat.model.nodes[node].camera.has_value(); });
}

/// The sides and the far plane of a view.
class Frustum {
public:
    explicit Frustum(const ViewProxy& view) : eye_(view.eye) {
        const dvec4 edges = edges_of(view);
        const dvec3 ahead = -view.world_from_view[2];
        for (int side = 0; side < 4; ++side) {
            const double sign = side % 2 == 0 ? -1 : 1;
            const dvec3 outward = view.world_from_view[side / 2] * sign;
            planes_[side] = view.lens.orthographic ? dvec4(outward, edges[side] * sign)
                                                   : dvec4(outward - ahead * (edges[side] * sign), 0);
        }
        planes_[4] = dvec4(ahead, view.lens.far);
        planes_[5] = dvec4(-ahead, view.lens.orthographic ? INFINITY : 0);
    }

    bool touches(const Box& box) const {
        return !box.empty() && std::ranges::all_of(planes_, [&](const dvec4& plane) {
            const dvec3 outward(plane);
            return glm::dot(box.center() - eye_, outward) - glm::dot(box.half_size(), glm::abs(outward)) <= plane.w;
        });
    }

private:
    dvec3 eye_;
    std::array<dvec4, 6> planes_{};  // an outward normal, and how far along it the plane lies from the eye
};

}  // namespace

std::vector<uint> entities_in(World& world, const Box& box) {
    std::vector<uint> found;
    add_entities(world, [&](const Box& other) { return overlap(box, other); }, found);
    add_lights(world, box, any_light, found);
    return sorted(std::move(found));
}

std::vector<uint> entities_in(World& world, const dvec3& center, double radius) {
    std::vector<uint> found;
    add_entities(world, [&](const Box& box) { return distance_to(box, center) <= radius; }, found);
    const auto in_range = [&](const PlacedLight& placed) {
        const double distance = glm::distance(dvec3(placed.world_from_light[3]), center);
        return placed.reach().empty() || distance <= radius + placed.light.range;
    };
    add_lights(world, {center - radius, center + radius}, in_range, found);
    return sorted(std::move(found));
}

std::vector<uint> lights_touching(World& world, uint entity) {
    std::vector<uint> found;
    if (world[entity].shown) add_lights(world, world.bounds_of(entity), any_light, found);
    return sorted(std::move(found));
}

std::vector<uint> entities_lit_by(World& world, uint entity) {
    std::vector<uint> found;
    if (!world[entity].extras) return found;
    for (const uint slot : world[entity].extras->light_slots) {
        const std::optional<PlacedLight>& light = world.lights().slots()[slot];
        add_entities(world, [&](const Box& box) { return light && light->reaches(box); }, found);
    }
    return sorted(std::move(found));
}

std::optional<WorldObject> find_object(World& world, uint id) {
    const uint entity = world.owner_of(id);
    if (entity == no_entity) return std::nullopt;
    const Node& node = world[entity];
    const bool is_component = node.extras && node.extras->component_id == id;
    if (is_component || (world.landform(entity) && node.id_count == 1))
        return WorldObject{.entity = entity, .world_from_copy = node.world_from_entity()};
    const uint offset = id - node.first_id;
    if (world.landform(entity)) {
        const std::optional<dmat4> place = find_instance(world, entity, offset);
        return place ? std::optional(WorldObject{entity, std::nullopt, offset, *place}) : std::nullopt;
    }
    const std::vector<Piece>& pieces = world.flat(entity)->pieces;
    const auto copy = uint(offset / pieces.size());
    return WorldObject{entity, pieces[offset % pieces.size()], copy,
                       node.world_from_copy(node.world_from_entity(), copy)};
}

bool sees_more_triangles(World& world, const ViewProxy& view, std::uint64_t limit) {
    if (world.triangle_count() <= limit) return false;
    const Frustum frustum(view);
    std::uint64_t count = 0;
    const auto count_parts = [&](uint entity) {
        const FlatModel* flat = world.flat(entity);
        const dmat4 world_from_entity = world[entity].world_from_entity();
        for (uint copy = 0; flat && copy < world[entity].copy_count() && count <= limit; ++copy) {
            const ModelPose& model_pose = world.model_pose(entity);
            const dmat4 world_from_copy = world[entity].world_from_copy(world_from_entity, copy);
            if (!frustum.touches(transformed(model_pose.bounds, world_from_copy))) continue;
            for (std::size_t i = 0; i < flat->parts.size(); ++i) {
                const dmat4 transform = world_from_copy * model_pose.pieces[flat->parts[i].piece].model_from_piece;
                if (frustum.touches(transformed(model_pose.part_bounds[i], transform)))
                    count += flat->parts[i].mesh->triangle_count;
            }
        }
    };
    world.search([&](const Box& box) { return count <= limit && frustum.touches(box) ? 0 : INFINITY; }, count_parts);
    return count > limit;
}

PlacedCamera place_camera(const Lens& lens, const dmat4& transform) {
    return {.eye = dvec3(transform[3]), .world_from_view = rotation_within(transform).value_or(dmat3(1)), .lens = lens};
}

uint find_monitors_camera(const World& world, uint monitor) {
    const std::string& name = world[monitor].get<component::Capture>()->camera;
    std::vector<uint> ancestors;
    for (uint entity = monitor; entity != no_entity; entity = world[entity].parent()) ancestors.push_back(entity);
    uint closest = no_entity;
    std::ptrdiff_t fewest_steps = 0;
    for (const uint camera : world.holders<component::Camera>()) {
        if (name.empty() || world[camera].extras->name != name) continue;
        uint common = camera;
        while (common != no_entity && std::ranges::count(ancestors, common) == 0) common = world[common].parent();
        const std::ptrdiff_t steps = std::ranges::find(ancestors, common) - ancestors.begin();
        if (closest == no_entity || steps < fewest_steps) std::tie(closest, fewest_steps) = std::tie(camera, steps);
    }
    return closest;
}

PlacedCamera camera_of(const World& world, uint entity) {
    const Node& own = world[entity];
    PlacedCamera camera = place_camera(*own.get<component::Camera>(), own.world_from_entity());
    camera.is_imported = holder_of(world, entity) != no_entity;
    camera.component = own.components().share<component::Camera>();
    return camera;
}

std::vector<PlacedCamera> list_cameras(const World& world) {
    std::vector<PlacedCamera> cameras;
    const auto add = [&](PlacedCamera placed, const std::string& name) -> PlacedCamera& {
        PlacedCamera& camera = cameras.emplace_back(std::move(placed));
        camera.name = name.empty() ? std::to_string(cameras.size() - 1) : name;
        return camera;
    };
    std::vector<uint> holders;
    std::ranges::copy_if(world.fixture_holders(), std::back_inserter(holders),
                         [&](uint entity) { return has_cameras(world, entity); });
    world.sort_in_scene_order(holders);
    for (const uint entity : holders) {
        const Node& own = world[entity];
        if (own.get<component::Camera>()) add(camera_of(world, entity), own.extras->name);
        const FlatModel* flat = own.copy_count() > 0 ? world.flat(entity) : nullptr;
        for (std::size_t i = 0; flat && i < flat->fixtures.size(); ++i) {
            const ModelData::Node& node = flat->model.nodes[flat->fixtures[i]];
            if (!node.camera) continue;
            const dmat4 transform =
                own.world_from_copy(own.world_from_entity(), 0) * world.model_pose(entity).model_from_fixture[i];
            PlacedCamera& camera =
                add(place_camera(*node.camera, transform), node.name.empty() ? node.camera_name : node.name);
            camera.alias = node.camera_name;
            camera.is_imported = true;
        }
    }
    return cameras;
}

PlacedCamera find_camera(const World& world, std::string_view name) {
    const std::vector<PlacedCamera> cameras = list_cameras(world);
    std::vector<std::string> names;
    for (const PlacedCamera& camera : cameras) {
        if (!name.empty() && (camera.name == name || camera.alias == name)) return camera;
        names.push_back(camera.name);
    }
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        if (std::to_string(index) == name) return cameras[index];
    }
    fail("{}: no camera is named \"{}\"; {}", world.source, name, suggest(name, names));
}

}  // namespace oriel::scene
