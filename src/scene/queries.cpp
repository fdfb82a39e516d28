#include "scene/queries.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/spelling.h"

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

std::optional<WorldObject> find_object(const World& world, uint id) {
    const uint entity = world.owner_of(id);
    if (entity == no_entity) return std::nullopt;
    if (world.landform(entity)) return WorldObject{entity};
    const std::vector<Piece>& pieces = world.flat(entity)->pieces;
    const uint offset = id - world[entity].first_id;
    return WorldObject{entity, pieces[offset % pieces.size()], uint(offset / pieces.size())};
}

PlacedCamera place_camera(const Lens& lens, const dmat4& transform) {
    return {.eye = dvec3(transform[3]), .world_from_view = rotation_within(transform).value_or(dmat3(1)), .lens = lens};
}

std::vector<PlacedCamera> list_cameras(const World& world) {
    std::vector<PlacedCamera> cameras;
    const auto add = [&](const Lens& lens, const dmat4& transform, const std::string& name) -> PlacedCamera& {
        PlacedCamera& camera = cameras.emplace_back(place_camera(lens, transform));
        camera.name = name.empty() ? std::to_string(cameras.size() - 1) : name;
        return camera;
    };
    for (const uint entity : world.fixture_holders()) {
        const Node& own = world[entity];
        if (own.extras && own.extras->camera) add(*own.extras->camera, own.world_from_entity(), own.extras->name);
        const FlatModel* flat = own.copy_count() > 0 ? world.flat(entity) : nullptr;
        for (std::size_t i = 0; flat && i < flat->fixtures.size(); ++i) {
            const ModelData::Node& node = flat->model.nodes[flat->fixtures[i]];
            if (!node.camera) continue;
            const dmat4 transform =
                own.world_from_copy(own.world_from_entity(), 0) * world.stance(entity).model_from_fixture[i];
            PlacedCamera& camera = add(*node.camera, transform, node.name.empty() ? node.camera_name : node.name);
            camera.alias = node.camera_name;
            camera.from_model = true;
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
