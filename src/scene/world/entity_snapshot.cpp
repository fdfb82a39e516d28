#include "scene/world/entity_snapshot.h"

#include "scene/components/light.h"

namespace oriel::scene {
namespace {

void set_geometry(World& world, uint entity, const EntitySnapshot& snapshot) {
    if (!snapshot.landform) world.set_landform(entity, nullptr);
    world.set_mesh_renderer(entity, snapshot.mesh_renderer);
    world.set_landform(entity, snapshot.landform);
    if (!snapshot.mesh_renderer) return;
    if (snapshot.copies.get() != world[entity].copies()) world.set_copies(entity, snapshot.copies);
    if (!snapshot.layers && !snapshot.host_pose && !world[entity].animator()) return;
    Animator& animator = world.animate(entity);
    animator.layers = snapshot.layers;
    animator.host = snapshot.host_pose.value_or(HostPose{});
}

}  // namespace

std::uint64_t EntitySnapshot::instance_count() const {
    if (!mesh_renderer) return 0;
    const FlatModel& flat = *mesh_renderer->model->flat;
    return count_copies(copies.get()) * std::max<std::uint64_t>(flat.instance_count, flat.pieces.size());
}

std::uint64_t EntitySnapshot::light_count() const {
    return (components.get<component::Light>() ? 1 : 0) +
           (mesh_renderer ? std::uint64_t{count_copies(copies.get())} * mesh_renderer->model->flat->light_count : 0);
}

EntitySnapshot take_snapshot(const World& world, uint entity) {
    const Node& node = world[entity];
    EntitySnapshot snapshot{.transform = node.transform, .visible = node.visible, .casts_shadows = node.casts_shadows};
    snapshot.serial = world.serial(entity);
    if (node.mesh_renderer) snapshot.mesh_renderer = world.mesh_renderer(entity).source;
    if (!node.extras) return snapshot;
    const Extras& extras = *node.extras;
    snapshot.name = extras.name;
    snapshot.tint = extras.tint;
    snapshot.emission = extras.emission;
    snapshot.data = extras.data;
    snapshot.class_id = extras.class_id;
    snapshot.placeholder = extras.placeholder;
    snapshot.copies = extras.copies;
    snapshot.landform = extras.landform;
    snapshot.components = extras.components;
    if (extras.animator) {
        snapshot.layers = extras.animator->layers;
        snapshot.host_pose = extras.animator->host;
    }
    if (extras.user_values) snapshot.user = *extras.user_values;
    return snapshot;
}

void apply_snapshot(World& world, uint entity, const EntitySnapshot& snapshot) {
    set_geometry(world, entity, snapshot);
    world.move(entity) = snapshot.transform;
    world.set_visible(entity, snapshot.visible);
    world.set_casts_shadows(entity, snapshot.casts_shadows);

    // Each setter below gives the entity extras, which most of a large world must stay without.
    static const Extras none;
    const Extras& had = world[entity].extras ? *world[entity].extras : none;
    if (snapshot.name != had.name) world.set_name(entity, snapshot.name);
    if (snapshot.tint != had.tint || snapshot.emission != had.emission)
        world.set_parameters(entity, snapshot.tint, snapshot.emission);
    if (snapshot.data != had.data) world.set_data(entity, snapshot.data);
    if (snapshot.class_id != had.class_id) world.set_class_id(entity, snapshot.class_id);
    world.set_placeholder(entity, snapshot.placeholder);
    for (const ComponentSet::Item& item : ComponentSet(had.components)) {
        if (!snapshot.components.find(*item.type)) world.set_component(entity, *item.type, nullptr);
    }
    for (const ComponentSet::Item& item : snapshot.components) world.set_component(entity, *item.type, item.value);
    if (!snapshot.user.empty() || had.user_values)
        world.extras(entity).user_values = std::make_unique<UserValues>(snapshot.user);
}

}  // namespace oriel::scene
