// An entity's clips and poses.
#include <glm/matrix.hpp>

#include "engine/checks.h"
#include "scene/animation/node_edits.h"

namespace oriel::inline v1 {
namespace {

/// The nodes of an entity's model as they are posed now.
struct Posed {
    Posed(const Settled& world, uint entity, std::string_view name)
        : flat(*mesh_renderer_of(*world, entity).flat), node(flat.find_node(name)) {
        world->pose_nodes(entity, world->time(), pose);
    }

    const scene::FlatModel& flat;
    uint node;
    scene::Pose pose;
};

scene::ClipLayer checked_layer(const scene::FlatModel& flat, const Playback& playback) {
    const auto span_of = [](const std::optional<std::array<double, 2>>& fade) {
        return fade ? std::optional(dvec2(checked_number((*fade)[0], "a fade's start"),
                                          checked_number((*fade)[1], "a fade's end")))
                    : std::nullopt;
    };
    flat.find_clip(playback.clip);
    scene::ClipComponent entry{playback.clip,
                               checked_number(playback.weight, "the clip's weight", 0, 1e6),
                               checked_number(playback.speed, "the clip's speed"),
                               checked_number(playback.offset, "the clip's offset"),
                               playback.loop,
                               playback.in_step,
                               span_of(playback.fade_in),
                               span_of(playback.fade_out)};
    for (const auto& [node, weight] : playback.mask)
        entry.mask.push_back({node, checked_number(weight, "a joint's weight", 0, 1)});
    return scene::make_layer(flat, entry, "the clip");
}

Playback playback_of(const scene::ClipLayer& layer) {
    const auto span_of = [](const std::optional<dvec2>& fade) {
        return fade ? std::optional(std::array{fade->x, fade->y}) : std::nullopt;
    };
    Playback playback{layer.clip,
                      layer.weight,
                      layer.speed,
                      layer.offset,
                      layer.loop,
                      layer.in_step,
                      span_of(layer.fade_in),
                      span_of(layer.fade_out)};
    for (const auto& [node, weight] : layer.mask) playback.mask.push_back({node, weight});
    return playback;
}

/// The layers that an entity with a model was given, or else its default clips.
std::vector<scene::ClipLayer> layers_of(const scene::World& world, uint entity) {
    if (const scene::Animator* animator = world[entity].animator(); animator && animator->layers)
        return *animator->layers;
    const scene::FlatModel& flat = *world.flat(entity);
    std::vector<scene::ClipLayer> layers;
    for (const uint clip : flat.rig.default_clips()) layers.push_back({{flat.clip_reference(clip)}, clip});
    return layers;
}

void replace_node_edits(scene::World& world, uint entity, std::vector<scene::NodeEntry> entries,
                        std::vector<double> joint_positions) {
    if (entries.empty() && joint_positions.empty()) return world.set_node_edits(entity, nullptr);
    world.set_node_edits(entity, std::make_shared<const scene::NodeEdits>(*world.flat(entity), std::move(entries),
                                                                          std::move(joint_positions), "nodes"));
}

/// Lets `change` edit a node's entry in the key "nodes". An entry that changes nothing is dropped.
void edit_node(const Entity& entity, std::string_view name, const std::function<void(scene::NodeEntry&)>& change) {
    scene::World& world = Internals::world(entity);
    const uint index = Internals::index(entity);
    const scene::FlatModel& flat = *mesh_renderer_of(world, index).flat;
    const uint node = flat.find_node(name);
    const scene::NodeEdits* before = world[index].node_edits();
    std::vector<scene::NodeEntry> entries = before != nullptr ? before->entries : std::vector<scene::NodeEntry>();
    const bool is_listed = before != nullptr && before->entry_of_node.contains(node);
    change(is_listed ? entries[before->entry_of_node.at(node)]
                     : entries.emplace_back(scene::NodeEntry{flat.node_reference(node)}));
    std::erase_if(entries, [](const scene::NodeEntry& entry) { return entry == scene::NodeEntry{entry.name}; });
    replace_node_edits(world, index, std::move(entries),
                       before != nullptr ? before->joint_positions : std::vector<double>());
}

}  // namespace

Entity& Entity::play(std::string_view clip) {
    return set_animation({{.clip = std::string(clip), .offset = 0 - Internals::world(*this).time()}});
}

Entity& Entity::set_animation(const std::vector<Playback>& clips) {
    scene::World& world = Internals::world(*this);
    const scene::FlatModel& flat = *mesh_renderer_of(world, index_).flat;
    std::vector<scene::ClipLayer> layers;
    layers.reserve(clips.size());
    for (const Playback& playback : clips) layers.push_back(checked_layer(flat, playback));
    std::optional<std::vector<scene::ClipLayer>>& held = world.animate(index_).layers;
    if (held) scene::keep_in_step(flat.rig, *held, layers, world.time());
    held = std::move(layers);
    return *this;
}

Entity& Entity::cross_fade(const Playback& clip, double seconds) {
    scene::World& world = Internals::world(*this);
    const scene::FlatModel& flat = *mesh_renderer_of(world, index_).flat;
    const dvec2 span(world.time(), world.time() + checked_number(seconds, "the fade's length", 0, 1e9));
    // Until the clock is set, a model that was given no clips stands at rest.
    const bool is_playing = world.has_time() || (world[index_].animator() && world[index_].animator()->layers);
    auto layers = scene::cross_fade(flat.rig, is_playing ? layers_of(world, index_) : std::vector<scene::ClipLayer>(),
                                    checked_layer(flat, clip), span);
    world.animate(index_).layers = std::move(layers);
    return *this;
}

Entity& Entity::set_node_visible(std::string_view node, bool visible) {
    edit_node(*this, node, [&](scene::NodeEntry& entry) { entry.visible = visible; });
    return *this;
}

Entity& Entity::set_node_class_id(std::string_view node, std::uint32_t id) {
    edit_node(*this, node, [&](scene::NodeEntry& entry) { entry.class_id = id; });
    return *this;
}

Entity& Entity::set_node_transform(std::string_view node, const std::optional<Transform>& transform) {
    scene::World& world = Internals::world(*this);
    const uint index = mesh_renderer_of(world, index_).flat->find_node(node);
    if (transform) {
        world.animate(index_).host.parent_from_node[index] = checked_transform(*transform).matrix();
    } else {
        world.animate(index_).host.parent_from_node.erase(index);
    }
    return *this;
}

Entity& Entity::set_morph_weights(std::string_view node, const std::vector<float>& weights) {
    scene::World& world = Internals::world(*this);
    const scene::FlatModel& flat = *mesh_renderer_of(world, index_).flat;
    const uint index = flat.find_node(node);
    if (weights.empty()) {
        world.animate(index_).host.morph_weights.erase(index);
        return *this;
    }
    if (const uint count = flat.rig.morph_count(index); weights.size() != count) {
        fail("the node \"{}\" has {} morph targets, but was given {} weights", node, count, weights.size());
    }
    for (const float weight : weights) checked_number(weight, "a morph weight", -1e6, 1e6);
    world.animate(index_).host.morph_weights[index] = weights;
    return *this;
}

Entity& Entity::set_joint(std::string_view joint, double position) {
    std::vector<double> positions = joint_positions();
    positions[mesh_renderer_of(Internals::world(*this), index_).flat->find_joint(joint)] = position;
    return set_joints(positions);
}

Entity& Entity::set_joints(const std::vector<double>& positions) {
    // Far more than any joint moves, and within what a scene file can hold in degrees.
    constexpr double farthest = 1e9;
    scene::World& world = Internals::world(*this);
    const std::vector<JointData>& joints = mesh_renderer_of(world, index_).flat->model.joints;
    if (positions.size() != joints.size()) {
        fail("{} has {} joints that can be set, but was given {} positions", world.label(index_), joints.size(),
             positions.size());
    }
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        checked_number(positions[joint], fmt::format("the joint \"{}\"", joints[joint].name), -farthest, farthest);
    }
    const scene::NodeEdits* before = world[index_].node_edits();
    replace_node_edits(world, index_, before != nullptr ? before->entries : std::vector<scene::NodeEntry>(), positions);
    return *this;
}

std::vector<double> Entity::joint_positions() const {
    const scene::World& world = Internals::world(*this);
    const scene::NodeEdits* edits = world[index_].node_edits();
    if (edits != nullptr && !edits->joint_positions.empty()) return edits->joint_positions;
    return std::vector<double>(mesh_renderer_of(world, index_).flat->model.joints.size());
}

std::vector<Playback> Entity::animation() const {
    const Settled world(Internals::world(*this));
    std::vector<Playback> clips;
    if (world->flat(index_)) std::ranges::transform(layers_of(*world, index_), std::back_inserter(clips), playback_of);
    return clips;
}

Transform Entity::node_transform(std::string_view node) const {
    const Settled world(Internals::world(*this));
    const auto [flat, index, pose] = Posed(world, index_, node);
    const ModelData::Node& own = flat.model.nodes[index];
    const dmat4 model_from_parent = flat.rig.model_from_parent(pose, index);
    // Under a parent that is flattened, the pose no longer shows it.
    if (glm::determinant(model_from_parent) == 0) return to_transform(to_public(own.parent_from_node));
    return to_transform(to_public(glm::inverse(model_from_parent) * flat.rig.model_from_node(pose, index)));
}

std::vector<float> Entity::morph_weights(std::string_view node) const {
    const Settled world(Internals::world(*this));
    const auto [flat, index, pose] = Posed(world, index_, node);
    std::vector<float> values;
    flat.rig.deform(pose, index, values);
    values.resize(flat.rig.morph_count(index));  // the weights come first
    return values;
}

Matrix Entity::node_matrix(std::string_view node) const {
    const Settled world(Internals::world(*this));
    const auto [flat, index, pose] = Posed(world, index_, node);
    return to_public((*world)[index_].world_from_entity() * flat.rig.model_from_node(pose, index));
}

}  // namespace oriel::inline v1
