#include "render/overlay/draw_list_images.h"

#include <set>

namespace oriel {

void DrawListImages::submitted() {
    constexpr std::uint64_t max_idle_frames = 16;
    if (++graph_ % max_idle_frames != 0) return;
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.graph + max_idle_frames < graph_; });
}

void DrawListImages::upload(GpuScene& scene, const ViewGroup& group, const OverlaySettings& settings) {
    std::set<WorldId> worlds;
    for (size_t index = 0; index < group.views.size(); ++index) {
        if (const auto& own = group.extras[index]->overlays) upload(scene, own->text);
        if (settings.enabled) worlds.insert(group.views[index].world);
    }
    for (const WorldId world : worlds) {
        for (const auto& [place, held] : scene.effects().of(world)) {
            if (const auto* sign = held.proxy.get<WorldCanvas>()) upload(scene, sign->draw_list);
            if (const auto* ui = held.proxy.get<UiProxy>()) upload(scene, ui->canvas.draw_list);
        }
    }
}

void DrawListImages::upload(GpuScene& scene, const std::shared_ptr<const DrawList>& draw_list) {
    if (!draw_list) return;
    Entry& entry = entries_[draw_list.get()];
    entry.graph = graph_;
    if (!entry.draw_list) entry.draw_list = draw_list;
    for (size_t index = entry.images.size(); index < draw_list->images.size(); ++index) {
        scene.uploader().finish(entry.images.emplace_back(scene.image_of(draw_list->images[index])));
    }
}

}  // namespace oriel
