// Making, finding and moving a scene's entities.
#include <algorithm>

#include "base/parallel.h"
#include "base/spelling.h"
#include "engine/checks.h"
#include "scene/nest/nest_streamer.h"
#include "scene/query/ray_cast.h"

namespace oriel::inline v1 {
namespace {

/// `set(value, transform)` checks a value and stores it. It is tried on a spare transform first, so that either all the
/// entities change or none.
template <class Value, class Set>
void move_entities(const Scene& owner, std::span<const Entity> entities, std::span<const Value> values,
                   std::string_view name, const Set& set) {
    scene::World& world = Internals::state(owner)->world;
    if (entities.size() != values.size())
        fail("there are {} entities, but {} {}", entities.size(), values.size(), name);
    std::vector<uint> indices(entities.size());
    const auto check = [&](std::size_t i) {
        try {
            if (&Internals::world(entities[i]) != &world) fail("it belongs to another scene");
            scene::LocalTransform spare;
            set(values[i], spare);
        } catch (const Error& error) {
            fail("entity {} of the list: {}", i, error.what());
        }
        indices[i] = Internals::index(entities[i]);
    };
    parallel_for_small(entities.size(), check, 4096);
    world.move_all(indices, [&](std::size_t i, scene::LocalTransform& transform) { set(values[i], transform); });
}

}  // namespace

std::vector<Entity> Internals::entities(const std::shared_ptr<const Anchor>& anchor, std::span<const uint> indices) {
    std::vector<Entity> result;
    for (const uint index : indices) result.push_back(entity(anchor, index));
    return result;
}

std::optional<Entity> Internals::entity_with_id(const Scene& scene, uint id, std::uint64_t revision) {
    const SceneState& own = *state(scene);
    const uint owner = own.world.owner_of(id);
    if (owner == scene::no_entity) return std::nullopt;
    const scene::Node& node = own.world[owner];
    const bool is_component = node.extras && node.extras->component_id == id;
    if ((is_component ? node.extras->components_since : node.ids_since) > revision) return std::nullopt;
    return entity(own.anchor, owner);
}

std::optional<Entity> Internals::entity_with_overlay(const Scene& scene, uint index, std::uint64_t revision) {
    const SceneState& own = *state(scene);
    const scene::Node& node = own.world[index];
    if (!node.alive() || !node.has_extracted_component() || node.extras->components_since > revision)
        return std::nullopt;
    return entity(own.anchor, index);
}

Entity Scene::create(std::string_view name) {
    State& state = *Internals::state(*this);
    return Internals::entity(state.anchor, state.world.create(name));
}

std::vector<Entity> Scene::roots() const {
    const State& state = *Internals::state(*this);
    return Internals::entities(state.anchor, state.world.roots());
}

void Scene::renumber() {
    Internals::state(*this)->world.renumber_all();
}

Entity Scene::find(std::string_view name) const {
    constexpr std::size_t most_suggested = 1000;
    const State& state = *Internals::state(*this);
    std::vector<uint> named;
    std::optional<uint> first;
    for (uint index = 0; index < state.world.end(); ++index) {
        const scene::Extras* extras = state.world[index].extras.get();
        if (!extras || extras->name.empty()) continue;
        if (extras->name == name && (!first || state.world.serial(index) < state.world.serial(*first))) first = index;
        if (named.size() < most_suggested) named.push_back(index);
        if (first && state.world.has_reused_no_index()) break;
    }
    if (first) return Internals::entity(state.anchor, *first);
    std::vector<std::string> names(named.size());
    std::ranges::transform(named, names.begin(), [&](uint index) { return state.world[index].extras->name; });
    fail("{}: no entity is named \"{}\"; {}", state.world.source, name, suggest(name, names));
}

std::size_t Scene::entity_count() const {
    return Internals::state(*this)->world.entity_count();
}

void Scene::set_transforms(std::span<const Entity> entities, std::span<const Transform> transforms) {
    move_entities(*this, entities, transforms, "transforms",
                  [](const Transform& value, scene::LocalTransform& to) { to = checked_transform(value); });
}

void Scene::set_positions(std::span<const Entity> entities, std::span<const Vec3> positions) {
    move_entities(*this, entities, positions, "positions", [](const Vec3& value, scene::LocalTransform& to) {
        to.position = checked_vector(value, "the position");
    });
}

void Scene::set_rotations(std::span<const Entity> entities, std::span<const Quaternion> rotations) {
    move_entities(*this, entities, rotations, "rotations",
                  [](const Quaternion& value, scene::LocalTransform& to) { to.rotation = checked_rotation(value); });
}

void Scene::set_scales(std::span<const Entity> entities, std::span<const Vec3> scales) {
    move_entities(*this, entities, scales, "scales",
                  [](const Vec3& value, scene::LocalTransform& to) { to.scale = checked_vector(value, "the scale"); });
}

void Scene::set_time(double seconds) {
    Internals::state(*this)->world.set_time(checked_number(seconds, "the time"));
}

double Scene::time() const {
    return Internals::state(*this)->world.time();
}

void Scene::mark_previous() {
    Internals::state(*this)->world.mark_previous();
}

bool Scene::stream(std::span<const Vec3> eyes, const StreamOptions& options) {
    if (options.entities == 0) fail("streaming needs a budget of at least one entity");
    std::vector<dvec3> points;
    for (const Vec3& eye : eyes) points.push_back(checked_vector(eye, "an eye"));
    State& state = *Internals::state(*this);
    if (!state.streamer) state.streamer = std::make_shared<scene::NestStreamer>();
    return state.streamer->step(state.world, points, options.entities, options.wait) > 0;
}

std::vector<Entity> Scene::query_box(const Bounds& box) const {
    const Box region{checked_vector(box.min, "the box's min"), checked_vector(box.max, "the box's max")};
    if (glm::any(glm::greaterThan(region.min, region.max))) fail("the box's min must not exceed its max");
    State& state = *Internals::state(*this);
    return Internals::entities(state.anchor, scene::entities_in(*Settled(state.world), region));
}

std::vector<Entity> Scene::query_sphere(const Vec3& center, double radius) const {
    const dvec3 point = checked_vector(center, "the sphere's center");
    checked_number(radius, "the sphere's radius", 0, max_field_magnitude);
    State& state = *Internals::state(*this);
    return Internals::entities(state.anchor, scene::entities_in(*Settled(state.world), point, radius));
}

std::optional<RayHit> Scene::cast_ray(const Ray& ray) const {
    const dvec3 origin = checked_vector(ray.origin, "the ray's origin");
    if (glm::length(checked_vector(ray.direction, "the ray's direction")) == 0) fail("the ray's direction is zero");
    const dvec3 direction = glm::normalize(to_vector(ray.direction));
    checked_number(ray.length, "the ray's length", 0, Ray{}.length);
    State& state = *Internals::state(*this);
    const std::optional<scene::Intersection> hit =
        scene::cast_ray(*Settled(state.world), origin, direction, ray.length);
    if (!hit) return std::nullopt;
    return RayHit{Internals::entity(state.anchor, hit->entity), hit->id, hit->distance,
                  to_public(origin + direction * hit->distance), to_public(hit->normal)};
}

}  // namespace oriel::inline v1
