#include "scene/parts.h"

namespace oriel::scene {
namespace {

void set_geometry(World& world, uint entity, const Parts& parts) {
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

std::uint64_t Parts::instance_count() const {
    if (!look) return 0;
    const FlatModel& flat = *look->model->flat;
    return count_copies(copies.get()) * std::max<std::uint64_t>(flat.instance_count, flat.pieces.size());
}

std::uint64_t Parts::light_count() const {
    return (light ? 1 : 0) + (look ? std::uint64_t{count_copies(copies.get())} * look->model->flat->light_count : 0);
}

Parts parts_of(const World& world, uint entity) {
    const Node& node = world[entity];
    Parts parts{.placing = node.placing, .visible = node.visible, .casts_shadows = node.casts_shadows};
    if (node.look) parts.look = world.looks()[node.look.look].fixed.look;
    if (!node.extras) return parts;
    const Extras& extras = *node.extras;
    parts.name = extras.name;
    parts.tint = extras.tint;
    parts.emission = extras.emission;
    parts.data = extras.data;
    parts.class_id = extras.class_id;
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

void set_parts(World& world, uint entity, const Parts& parts) {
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
    if (parts.class_id != had.class_id) world.extras(entity).class_id = parts.class_id;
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
    copy.confine_to = original.confine_to;
    copy.environment_file = original.environment_file;
    copy.environment_gradient = original.environment_gradient;
    copy.set_environment(original.environment());
    if (original.has_time()) copy.set_time(original.time());

    // Each with its parent in the copy. The order is that of a scene file, so one just loaded keeps its ids.
    std::vector<std::pair<uint, uint>> waiting;
    for (uint entity = original.end(); entity-- > 0;) {
        if (original[entity].alive() && original[entity].parent() == no_entity) waiting.emplace_back(entity, no_entity);
    }
    while (!waiting.empty()) {
        const auto [entity, parent] = waiting.back();
        waiting.pop_back();
        const uint twin = copy.create();
        copy.set_parent(twin, parent);
        set_parts(copy, twin, parts_of(original, entity));
        uint child = original[entity].extras ? original[entity].extras->last_child : no_entity;
        for (; child != no_entity; child = original[child].extras->previous_sibling) waiting.emplace_back(child, twin);
    }
}

}  // namespace oriel::scene
