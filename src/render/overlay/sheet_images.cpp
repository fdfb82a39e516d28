#include "render/overlay/sheet_images.h"

#include <set>

#include "proxy/effects.h"

namespace oriel {

void SheetImages::begin_graph() {
    constexpr std::uint64_t patience = 16;
    if (++graph_ % patience != 0) return;
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.graph + patience < graph_; });
}

void SheetImages::upload(GpuScene& scene, const ViewGroup& group) {
    std::set<WorldId> worlds;
    for (size_t index = 0; index < group.views.size(); ++index) {
        if (const auto& own = group.extras[index]->overlays) upload(scene, own->text);
        if (group.settings.overlay.enabled) worlds.insert(group.views[index].world);
    }
    for (const WorldId world : worlds) {
        for (const auto& [place, held] : scene.effects().of(world)) {
            if (!held.effects->overlays) continue;
            for (const Placard& sign : held.effects->overlays->signs) upload(scene, sign.sheet);
            upload(scene, held.effects->overlays->document.sheet);
        }
    }
}

void SheetImages::upload(GpuScene& scene, const std::shared_ptr<const Sheet>& sheet) {
    if (!sheet) return;
    Entry& entry = entries_[sheet.get()];
    entry.graph = graph_;
    if (!entry.sheet) entry.sheet = sheet;
    for (size_t index = entry.images.size(); index < sheet->images.size(); ++index) {
        scene.uploader().finish(entry.images.emplace_back(scene.image_of(sheet->images[index])));
    }
}

}  // namespace oriel
