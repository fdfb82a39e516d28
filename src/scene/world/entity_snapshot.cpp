#include "scene/world/entity_snapshot.h"

#include "scene/animation/tracks.h"
#include "scene/components/light.h"

namespace oriel::scene {
namespace {

void set_geometry(World& world, uint entity, const EntitySnapshot& snapshot) {
    if (!snapshot.landform) world.set_landform(entity, nullptr);
    if (world.has_component_geometry(entity)) return;
    world.set_mesh_renderer(entity, snapshot.mesh_renderer);
    world.set_landform(entity, snapshot.landform);
    if (!snapshot.mesh_renderer) return;
    if (snapshot.copies.get() != world[entity].copies()) world.set_copies(entity, snapshot.copies);
    if (!snapshot.layers && !snapshot.host_pose && !snapshot.node_edits && !world[entity].animator()) return;
    if (snapshot.node_edits.get() != world[entity].node_edits()) world.set_node_edits(entity, snapshot.node_edits);
    Animator& animator = world.animate(entity);
    animator.layers = snapshot.layers;
    animator.host = snapshot.host_pose.value_or(HostPose{});
}

void put_back_own_values(EntitySnapshot& snapshot, const KeyedValues& own) {
    const auto* light = snapshot.components.get<component::Light>();
    KeyedValues values{snapshot.transform, snapshot.tint, snapshot.emission, snapshot.data};
    if (light != nullptr) values.light = *light;
    snapshot.tracks->copy_keyed(own, values);
    std::tie(snapshot.transform, snapshot.tint, snapshot.emission, snapshot.data) =
        std::tie(values.transform, values.tint, values.emission, values.data);
    if (values.light && *values.light != *light) {
        snapshot.components.set({&component::Light::component_type,
                                 std::make_shared<const component::Light>(component::Light{*values.light})});
    }
}

}  // namespace

bool EntitySnapshot::matches(const EntitySnapshot& other) const {
    const auto saved = [](const EntitySnapshot& of) {
        return std::tie(of.name, of.transform, of.visible, of.casts_shadows, of.tint, of.emission, of.data,
                        of.mesh_renderer, of.copies, of.layers, of.landform, of.user, of.class_id, of.placeholder,
                        of.visibility_layers, of.node_edits, of.tracks, of.attach_to, of.metadata);
    };
    const auto is_shared = [&](const ComponentSet::Item& item) {
        const ComponentSet::Item* twin = other.components.find(*item.type);
        if (twin == nullptr || item.type != &component::Light::component_type)
            return twin != nullptr && twin->value == item.value;
        return *components.get<component::Light>() == *other.components.get<component::Light>();
    };
    return saved(*this) == saved(other) &&
           std::ranges::distance(components) == std::ranges::distance(other.components) &&
           std::ranges::all_of(components, is_shared);
}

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
    if (node.mesh_renderer && !world.has_component_geometry(entity))
        snapshot.mesh_renderer = world.mesh_renderer(entity).source;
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
    snapshot.visibility_layers = extras.visibility_layers;
    snapshot.tracks = extras.tracks;
    snapshot.nest = extras.nest;
    snapshot.origin = extras.origin;
    snapshot.attach_to = extras.attach_to;
    snapshot.metadata = extras.metadata;
    if (extras.animator) {
        snapshot.node_edits = extras.animator->node_edits;
        snapshot.layers = extras.animator->layers;
        snapshot.host_pose = extras.animator->host;
    }
    if (extras.user_values) snapshot.user = *extras.user_values;
    if (extras.tracks) put_back_own_values(snapshot, extras.keyed->own);
    return snapshot;
}

void apply_snapshot(World& world, uint entity, const EntitySnapshot& snapshot) {
    for (const ComponentSet::Item& item : ComponentSet(world[entity].components())) {
        if (!snapshot.components.find(*item.type)) world.set_component(entity, *item.type, nullptr);
    }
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
    if (snapshot.visibility_layers != had.visibility_layers)
        world.set_visibility_layers(entity, snapshot.visibility_layers);
    if (snapshot.attach_to != had.attach_to) world.set_attachment(entity, snapshot.attach_to);
    if (snapshot.metadata != had.metadata) world.extras(entity).metadata = snapshot.metadata;
    if (snapshot.nest != had.nest) world.set_nest(entity, snapshot.nest);
    if (snapshot.origin.prefab != 0 || had.origin.prefab != 0) world.extras(entity).origin = snapshot.origin;
    for (const ComponentSet::Item& item : snapshot.components) world.set_component(entity, *item.type, item.value);
    if (snapshot.tracks || had.tracks) world.set_tracks(entity, snapshot.tracks);
    if (!snapshot.user.empty() || had.user_values)
        world.extras(entity).user_values = std::make_unique<UserValues>(snapshot.user);
}

}  // namespace oriel::scene
