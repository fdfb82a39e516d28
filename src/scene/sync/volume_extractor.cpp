#include "scene/sync/volume_extractor.h"

namespace oriel::scene {

void VolumeExtractor::send_probe(uint entity, const Node& node) {
    const BakedProbe* probe = node.extras && node.shown ? node.extras->probe.get() : nullptr;
    const auto old = probes_.find(entity);
    const bool is_new = old == probes_.end();
    if (!probe) {
        if (is_new) return;
        channel_.commands.emplace_back(command::RemoveProbe{world_, old->second.id});
        channel_.probe_ids.give_back(old->second.id);
        probes_.erase(old);
        return;
    }
    const dmat4 transform = node.world_from_entity();
    const command::SetProbe now{world_, is_new ? channel_.probe_ids.take() : old->second.id, probe->data,
                                compose(dvec3(transform[3]), rotation_within(transform).value_or(dmat3(1)), dvec3(1)),
                                probe->bake_count + rebake_count_};
    const auto values = [](const command::SetProbe& own) {
        return std::tie(own.probe, own.world_from_probe, own.bake_count);
    };
    if (is_new || values(now) != values(old->second)) channel_.commands.emplace_back(probes_[entity] = now);
}

void VolumeExtractor::rebake_probes() {
    ++rebake_count_;
    for (auto& [entity, probe] : probes_) {
        ++probe.bake_count;
        channel_.commands.emplace_back(probe);
    }
}

std::vector<ViewProxy> VolumeExtractor::probe_views() const {
    constexpr uint usual_side = 256;
    std::vector<ViewProxy> views;
    views.reserve(probes_.size());
    // Terrain and scatter are chosen all around an eye, so one face stands for the six.
    for (const auto& [entity, probe] : probes_) {
        views.push_back({.size = uvec2(usual_side),
                         .eye = dvec3(probe.world_from_probe * dvec4(probe.probe.capture_offset, 1)),
                         .lens = {.vertical_fov_radians = std::numbers::pi / 2},
                         .cut = probe_cut});
    }
    return views;
}

void VolumeExtractor::send_decal(uint entity, const Node& node, std::uint64_t serial) {
    const Projector* projector = node.extras && node.shown ? node.extras->decal.get() : nullptr;
    const auto old = decals_.find(entity);
    const bool is_new = old == decals_.end();
    // A material whose last user lets go stays with the renderer until the next sweep.
    if (!is_new) channel_.assets.release_from_decal(*old->second.material);
    if (!projector) {
        if (is_new) return;
        channel_.commands.emplace_back(command::RemoveDecal{world_, old->second.command.id});
        channel_.decal_ids.give_back(old->second.command.id);
        decals_.erase(old);
        return;
    }
    command::SetDecal now{world_, is_new ? channel_.decal_ids.take() : old->second.command.id, projector->decal,
                          node.world_from_entity()};
    now.decal.material = channel_.assets.acquire_for_decal(projector->material);
    now.decal.rank = uint(serial);
    const auto values = [](const command::SetDecal& own) { return std::tie(own.decal, own.world_from_decal); };
    if (is_new || values(now) != values(old->second.command)) channel_.commands.emplace_back(now);
    decals_[entity] = {now, projector->material};
}

void VolumeExtractor::send_effects(uint entity, const Node& node, std::uint64_t serial) {
    if (node.extras && node.extras->effects && node.shown) {
        const command::SetEffects now{
            world_, entity, node.extras->effects, node.world_from_entity(), serial, node.extras->water_id};
        if (now != effects_[entity]) channel_.commands.emplace_back(effects_[entity] = now);
    } else if (effects_.erase(entity) != 0) {
        channel_.commands.emplace_back(command::SetEffects{world_, entity});
    }
}

void VolumeExtractor::forget_all() {
    for (const auto& [entity, probe] : probes_) channel_.probe_ids.give_back(probe.id);
    for (const auto& [entity, decal] : decals_) {
        channel_.decal_ids.give_back(decal.command.id);
        channel_.assets.release_from_decal(*decal.material);
    }
}

}  // namespace oriel::scene
