// What changes an entity though nobody has edited it: the clock, and updates of its assets.
#include <algorithm>
#include <utility>

#include "scene/world/chunks.h"
#include "scene/world/world.h"

namespace oriel::scene {

void World::mark_running_clips() {
    const auto find_running = [&](std::span<const uint> chunk, std::vector<uint>& running) {
        for (const uint entity : chunk) {
            const auto& layers = node(entity).extras->animator->layers;
            if (!layers || std::ranges::any_of(*layers, &ClipLayer::changes_with_time)) running.push_back(entity);
        }
    };
    for (const uint index : mesh_renderers_.with_clips()) {
        for (const std::vector<uint>& running :
             for_chunks<std::vector<uint>>(mesh_renderers_[index].users, find_running)) {
            for (const uint entity : running) pending_.mark(entity, change::pose);
        }
    }
}

/// Their entities stay where they were last settled, and need not be sent again.
void World::disturb_lights_of(std::span<const uint> mesh_renderers) {
    if (mesh_renderers.empty()) return;
    lights_.update_index();
    ChangeLog disturbed;
    const auto disturb = [&](uint light) { disturbed.mark(light, change::light); };
    for (const uint mesh_renderer : mesh_renderers) {
        for (const uint entity : mesh_renderers_[mesh_renderer].users) {
            if (disturbed.changed.size() == lights_.count()) break;
            if (node(entity).was_caster) lights_.for_each_reaching(boxes_[entity], disturb);
        }
    }
    for (const std::weak_ptr<Subscription>& held : subscriptions_) {
        const std::shared_ptr<Subscription> reader = held.lock();
        if (!reader) continue;
        for (const uint slot : disturbed.changed) reader->disturbed.mark(slot, change::light);
    }
}

void World::follow_assets_and_time() {
    auto [remade, reshaded] = mesh_renderers_.refresh();
    if (!remade.empty()) triangle_count_.reset();
    for (const uint mesh_renderer : remade) {
        for (const uint entity : mesh_renderers_[mesh_renderer].users) pending_.mark(entity, change::render_state);
    }
    if (std::exchange(time_changed_, false)) {
        mark_running_clips();
        reshaded.insert(reshaded.end(), mesh_renderers_.with_moving_shapes().begin(),
                        mesh_renderers_.with_moving_shapes().end());
    }
    disturb_lights_of(reshaded);
}

}  // namespace oriel::scene
