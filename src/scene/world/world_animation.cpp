// What poses an entity: its clips, its tracks, and the node that it is attached to.
#include "base/error.h"
#include "scene/animation/tracks.h"
#include "scene/components/light.h"
#include "scene/world/world.h"

namespace oriel::scene {

void World::sample_clips(uint entity, double seconds, std::vector<ClipSample>& samples) const {
    const Rig& rig = flat(entity)->rig;
    samples.clear();
    if (const Animator* animator = (*this)[entity].animator(); animator && animator->layers) {
        sample_layers(rig, *animator->layers, seconds, samples);
    } else if (time_) {
        for (const uint clip : rig.default_clips()) samples.push_back(looping_sample(rig, clip, seconds));
    }
}

const HostPose& World::host_pose(uint entity, double seconds, HostPose& scratch) const {
    const Node& own = (*this)[entity];
    const Animator* animator = own.animator();
    if (animator == nullptr) return scratch = {};
    const Tracks* tracks = own.extras->tracks.get();
    const NodeEdits* edits = animator->node_edits.get();
    if (edits == nullptr && (tracks == nullptr || !tracks->moves_nodes())) return animator->host;
    scratch = edits != nullptr ? edits->pose : HostPose{};
    if (tracks != nullptr) tracks->play(seconds, *flat(entity), edits, scratch);
    for (const auto& [index, transform] : animator->host.parent_from_node) scratch.parent_from_node[index] = transform;
    for (const auto& [index, weights] : animator->host.morph_weights) scratch.morph_weights[index] = weights;
    return scratch;
}

void World::pose_nodes(uint entity, double seconds, Pose& pose) const {
    thread_local std::vector<ClipSample> samples;
    HostPose scratch;
    sample_clips(entity, seconds, samples);
    flat(entity)->rig.evaluate(samples, host_pose(entity, seconds, scratch), pose);
}

bool World::may_move_with_time(uint entity) const {
    while (entity != no_entity && !keyed_.contains(entity) && !attached_.contains(entity))
        entity = (*this)[entity].parent();
    return entity != no_entity;
}

dmat4 World::world_from_entity_at(uint entity, double seconds) const {
    dmat4 transform(1);
    for (; entity != no_entity; entity = (*this)[entity].parent()) {
        KeyedValues values{(*this)[entity].transform};
        if (keyed_.contains(entity)) (*this)[entity].extras->tracks->play(seconds, values);
        transform = parent_from_socket(entity, seconds) * values.transform.matrix() * transform;
    }
    return transform;
}

void World::set_node_edits(uint entity, std::shared_ptr<const NodeEdits> edits) {
    animate(entity).node_edits = std::move(edits);
    pending_.mark(entity, change::dynamic_data);
}

KeyedValues World::values_to_key(uint entity) {
    apply_edits();
    const Node& own = node(entity);
    KeyedValues values{own.transform, own.extras->tint, own.extras->emission, own.extras->data};
    if (const auto* light = own.get<component::Light>()) values.light = *light;
    return values;
}

void World::set_tracks(uint entity, std::shared_ptr<const Tracks> tracks) {
    extras(entity).keyed.reset();
    keep_tracks(entity, std::move(tracks));
}

void World::keep_tracks(uint entity, std::shared_ptr<const Tracks> tracks) {
    if (node(entity).animator()) pending_.mark(entity, change::pose);
    Extras& own = extras(entity);
    own.tracks = std::move(tracks);
    keyed_.erase(entity);
    if (!own.tracks) return;
    if (!own.keyed) own.keyed = std::make_shared<KeyedState>(values_to_key(entity), values_to_key(entity));
    keyed_.insert(entity);
    play_tracks(entity);
}

void World::play_tracks(uint entity) {
    KeyedValues values = values_to_key(entity);
    const Node& own = node(entity);
    const Extras& more = *own.extras;
    const auto* light = own.get<component::Light>();
    more.tracks->copy_keyed(values, more.keyed->own, &more.keyed->played);
    more.tracks->copy_keyed(more.keyed->own, values);
    more.tracks->play(time(), values);
    more.keyed->played = values;

    if (values.transform != own.transform) move(entity) = values.transform;
    if (values.tint != more.tint || values.emission != more.emission)
        set_parameters(entity, values.tint, values.emission);
    set_data(entity, values.data);
    if (values.light && *values.light != *light) set_component(entity, component::Light{*values.light});
    if (more.tracks->moves_nodes()) animate(entity);
}

void World::set_attachment(uint entity, std::string_view node) {
    extras(entity).attach_to = node;
    attached_.erase(entity);
    if (!node.empty()) attached_.insert(entity);
    pending_.mark(entity, change::transform);
}

std::optional<uint> World::socket_of(uint entity) const {
    const Node& own = (*this)[entity];
    const FlatModel* model = own.parent() == no_entity || own.extras->attach_to.empty() ? nullptr : flat(own.parent());
    return model != nullptr ? model->node_named(own.extras->attach_to) : std::nullopt;
}

bool World::is_attached_to_nothing(uint entity) const {
    const uint parent = (*this)[entity].parent();
    return attached_.contains(entity) && !socket_of(entity) &&
           (parent == no_entity || !(*this)[parent].extras->placeholder);
}

void World::check_attachment(uint entity) const {
    if (!is_attached_to_nothing(entity)) return;
    const Extras& own = *(*this)[entity].extras;
    const std::string place = fmt::format("{}: {}: attach_to", source, label(entity));
    if (own.parent == no_entity || !flat(own.parent)) fail("{} needs a parent that has a model", place);
    referred_from(place, [&] { return flat(own.parent)->find_node(own.attach_to); });
}

dmat4 World::parent_from_socket(uint entity, double seconds) const {
    const std::optional<uint> socket = socket_of(entity);
    if (!socket) return dmat4(1);
    thread_local Pose pose;
    pose_nodes((*this)[entity].parent(), seconds, pose);
    return pose.model_from_node[*socket];
}

/// The space that a child's transform is relative to. Its parent's transform must be up to date.
dmat4 World::world_from_socket(uint entity) const {
    const Node& own = (*this)[entity];
    const dmat4 world_from_parent = (*this)[own.parent()].world_from_entity();
    return own.extras->attach_to.empty() ? world_from_parent : world_from_parent * parent_from_socket(entity, time());
}

/// Tracks win over edits of the values that they key, and attached entities move with their parents' poses.
void World::follow_edits() {
    if (pending_.changed.empty()) return;
    for (const uint entity : keyed_) {
        if (pending_.bits[entity] != 0) play_tracks(entity);
    }
    for (const uint entity : attached_) {
        const uint parent = node(entity).parent();
        if (parent != no_entity && (pending_.bits[parent] & (change::pose | change::render_state)))
            pending_.mark(entity, change::transform);
    }
}

}  // namespace oriel::scene
