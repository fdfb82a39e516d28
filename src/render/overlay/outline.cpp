#include "render/overlay/outline.h"

#include <algorithm>

#include "proxy/overlays.h"
#include "render/overlay/overlay_data.h"
#include "shaders/outline.h"

namespace oriel {

bool has_outline(const ViewGroup& group, const OverlaySettings& settings) {
    return settings.outline_width > 0 && std::ranges::any_of(group.extras, [](const ViewExtras* view) {
               return view->overlays && !view->overlays->selected_entities.empty();
           });
}

void draw_outline(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const ViewGroup& group,
                  const OverlaySettings& settings, const Visibility& visible, gpu::Buffer hits, gpu::Buffer display) {
    if (!has_outline(group, settings)) return;
    std::vector<uint> words(views.count() + 1, views.count() + 1);
    for (uint view = 0; view < views.count(); ++view) {
        if (const auto& own = group.extras[view]->overlays) {
            for (const uvec2& run : own->selected_ids) words.insert(words.end(), {run.x, run.y});
        }
        words[view + 1] = uint(words.size());
    }
    words.push_back(0);  // for a loop's idle turn on lavapipe
    const gpu::Buffer selected = graph.upload("outline.ids", words);
    const gpu::Groups tiles{uvec3(divide_up(views.largest, uvec2(outline_tile_size)), views.count())};
    graph.compute(
        "outline",
        {shaders::outline, shaders::OutlineConstants{.with_hits = bool(hits), .scene_features = scene.features()}},
        tiles, [=, table = views.table](gpu::Pass& pass) {
            return OutlineParameters{.scene = scene.read(pass),
                                     .views = pass.read(table),
                                     .visibility = pass.read(visible.pixels),
                                     .visible = pass.read(visible.clusters),
                                     .hits = pass.read(hits),
                                     .selected = pass.read(selected),
                                     .display = pass.modify(display),
                                     .color = settings.outline_color,
                                     .width = settings.outline_width};
        });
}

}  // namespace oriel
