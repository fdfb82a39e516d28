#include "render/output/picks.h"

#include "render/output/pick_data.h"
#include "shaders/pick.h"

namespace oriel {

Picks::Picks(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
             gpu::Buffer overlay_hits, gpu::Buffer water_hits, const ViewGroup& group) {
    std::vector<PickQuery> rows;
    for (uint view = 0; view < views.count(); ++view) {
        const std::vector<uvec2>& pixels = group.extras[view]->picks;
        if (!pixels.empty()) askers_.push_back({group.members[view], group.views[view].eye, pixels.size()});
        for (const uvec2& pixel : pixels) rows.push_back({pixel, view});
    }
    const auto count = uint(rows.size());
    const gpu::Buffer queries = graph.upload("pick.pixels", rows);
    const gpu::Buffer answers = graph.create_buffer("picks", count * sizeof(PickAnswer));
    graph.compute("pick",
                  {shaders::pick, shaders::PickConstants{.with_hits = bool(overlay_hits),
                                                         .with_water = bool(water_hits),
                                                         .scene_features = scene.features()}},
                  gpu::Threads{{count, 1, 1}}, [=, table = views.table](gpu::Pass& pass) {
                      return PickParameters{.scene = scene.read(pass),
                                            .views = pass.read(table),
                                            .visibility = pass.read(visible.pixels),
                                            .visible = pass.read(visible.clusters),
                                            .hits = pass.read(overlay_hits),
                                            .water = pass.read(water_hits),
                                            .queries = pass.read(queries),
                                            .answers = pass.write(answers),
                                            .count = count};
                  });
    answers_ = graph.download("read.picks", answers);
}

void Picks::collect(std::vector<ViewPictures>& results) const {
    size_t first = 0;
    for (const auto& [place, eye, count] : askers_) {
        std::vector<PickedPixel>& picks = results[place].picks;
        picks.clear();
        for (const PickAnswer& answer : answers_.read<PickAnswer>().subspan(first, count)) {
            PickedPixel& pick = picks.emplace_back(PickedPixel{.id = answer.id});
            if (answer.overlay != 0) pick.overlay = answer.overlay - 1;
            if (pick.id != 0 || pick.overlay) pick.position = eye + dvec3(answer.position);
        }
        first += count;
    }
}

}  // namespace oriel
