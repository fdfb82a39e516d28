// An entity's clips and poses.
#include <glm/matrix.hpp>

#include "engine/checks.h"

namespace oriel::inline v1 {
namespace {

/// The nodes of an entity's model as they are posed now.
struct Posed {
    Posed(const Settled& world, uint entity, std::string_view name)
        : flat(*mesh_renderer_of(*world, entity).flat), node(flat.find_node(name)) {
        const scene::Animator* animator = (*world)[entity].animator();
        std::vector<scene::ClipSample> samples;
        world->sample_clips(entity, samples);
        flat.rig.evaluate(samples, animator ? animator->host : scene::HostPose{}, pose);
    }

    const scene::FlatModel& flat;
    uint node;
    scene::Pose pose;
};

}  // namespace

Entity& Entity::play(std::string_view clip) {
    return set_animation({{.clip = std::string(clip), .offset = 0 - Internals::world(*this).time()}});
}

Entity& Entity::set_animation(const std::vector<Playback>& clips) {
    scene::World& world = Internals::world(*this);
    const scene::FlatModel& flat = *mesh_renderer_of(world, index_).flat;
    std::vector<scene::ClipLayer> layers;
    layers.reserve(clips.size());
    for (const Playback& playback : clips) {
        layers.push_back({flat.find_clip(playback.clip), checked_number(playback.weight, "the clip's weight", 0, 1e6),
                          checked_number(playback.speed, "the clip's speed"),
                          checked_number(playback.offset, "the clip's offset"), playback.loop});
    }
    world.animate(index_).layers = std::move(layers);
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

std::vector<Playback> Entity::animation() const {
    const Settled world(Internals::world(*this));
    const scene::FlatModel* flat = world->flat(index_);
    if (flat == nullptr) return {};
    std::vector<Playback> clips;
    if (const scene::Animator* animator = (*world)[index_].animator(); animator && animator->layers) {
        for (const auto& [clip, weight, speed, offset, loop] : *animator->layers) {
            clips.push_back({flat->clip_reference(clip), weight, speed, offset, loop});
        }
    } else {
        for (const uint clip : flat->rig.default_clips()) clips.push_back({flat->clip_reference(clip)});
    }
    return clips;
}

Transform Entity::node_transform(std::string_view node) const {
    const Settled world(Internals::world(*this));
    const auto [flat, index, pose] = Posed(world, index_, node);
    const ModelData::Node& own = flat.model.nodes[index];
    const dmat4 model_from_parent = own.parent ? flat.rig.model_from_node(pose, *own.parent) : dmat4(1);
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
