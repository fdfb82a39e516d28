#include "scene/world/entity_snapshot.h"

namespace oriel::scene {
namespace {

void set_geometry(World& world, uint entity, const EntitySnapshot& parts) {
    if (!parts.landform) world.set_landform(entity, nullptr);
    world.set_look(entity, parts.look);
    world.set_landform(entity, parts.landform);
    if (!parts.look) return;
    if (parts.copies.get() != world[entity].copies()) world.set_copies(entity, parts.copies);
    if (!parts.layers && !parts.host_pose && !world[entity].animator()) return;
    Animator& animator = world.animate(entity);
    animator.layers = parts.layers;
    animator.host = parts.host_pose.value_or(HostPose{});
}

}  // namespace

std::uint64_t EntitySnapshot::instance_count() const {
    if (!look) return 0;
    const FlatModel& flat = *look->model->flat;
    return count_copies(copies.get()) * std::max<std::uint64_t>(flat.instance_count, flat.pieces.size());
}

std::uint64_t EntitySnapshot::light_count() const {
    return (light ? 1 : 0) + (look ? std::uint64_t{count_copies(copies.get())} * look->model->flat->light_count : 0);
}

EntitySnapshot parts_of(const World& world, uint entity) {
    const Node& node = world[entity];
    EntitySnapshot parts{.placing = node.placing, .visible = node.visible, .casts_shadows = node.casts_shadows};
    parts.serial = world.serial(entity);
    if (node.look) parts.look = world.looks()[node.look.look].fixed.look;
    if (!node.extras) return parts;
    const Extras& extras = *node.extras;
    parts.name = extras.name;
    parts.tint = extras.tint;
    parts.emission = extras.emission;
    parts.data = extras.data;
    parts.class_id = extras.class_id;
    parts.placeholder = extras.placeholder;
    parts.copies = extras.copies;
    parts.landform = extras.landform;
    parts.effects = extras.effects;
    if (extras.animator) {
        parts.layers = extras.animator->layers;
        parts.host_pose = extras.animator->host;
    }
    if (extras.light) parts.light = *extras.light;
    if (extras.camera) parts.camera = *extras.camera;
    if (extras.probe) parts.probe = extras.probe->data;
    if (extras.decal) parts.decal = *extras.decal;
    if (extras.components) parts.user = *extras.components;
    return parts;
}

void set_parts(World& world, uint entity, const EntitySnapshot& parts) {
    set_geometry(world, entity, parts);
    world.move(entity) = parts.placing;
    world.set_visible(entity, parts.visible);
    world.set_casts_shadows(entity, parts.casts_shadows);

    // Each setter below gives the entity extras, which most of a large world must stay without.
    static const Extras none;
    const Extras& had = world[entity].extras ? *world[entity].extras : none;
    if (parts.name != had.name) world.set_name(entity, parts.name);
    if (parts.tint != had.tint || parts.emission != had.emission)
        world.set_parameters(entity, parts.tint, parts.emission);
    if (parts.data != had.data) world.set_data(entity, parts.data);
    if (parts.class_id != had.class_id) world.set_class_id(entity, parts.class_id);
    world.set_placeholder(entity, parts.placeholder);
    if (parts.light || had.light) world.set_light(entity, parts.light);
    if (parts.camera || had.camera) world.set_camera(entity, parts.camera);
    if (parts.probe || had.probe) world.set_probe(entity, parts.probe);
    if (parts.decal || had.decal) world.set_decal(entity, parts.decal);
    if (parts.effects != had.effects) world.set_effects(entity, parts.effects);
    if (!parts.user.empty() || had.components)
        world.extras(entity).components = std::make_unique<UserValues>(parts.user);
}

void copy_world(const World& original, World& copy) {
    copy.source = original.source;
    copy.settings = original.settings;
    copy.warnings = original.warnings;
    copy.schema = original.schema;
    copy.confine_to = original.confine_to;
    copy.allow = original.allow;
    copy.has_placeholders = original.has_placeholders;
    copy.environment_file = original.environment_file;
    copy.environment_gradient = original.environment_gradient;
    copy.set_environment(original.environment());
    if (original.has_time()) copy.set_time(original.time());

    // In this order, a scene that was just loaded keeps its ids.
    std::vector<uint> twins(original.end());
    for (const uint entity : original.in_scene_order()) {
        const uint twin = twins[entity] = copy.create();
        if (const uint parent = original[entity].parent(); parent != no_entity) copy.set_parent(twin, twins[parent]);
        set_parts(copy, twin, parts_of(original, entity));
    }
}

}  // namespace oriel::scene
