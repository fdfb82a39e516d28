#include "render/shadow/kept_cascades.h"

#include <algorithm>

#include "render/visibility/queues.h"
#include "shaders/choose_pages.h"
#include "shaders/measure_drift.h"

namespace oriel {

uint next_set_word(const ShadowAtlas::Entry& entry, uint side) {
    return entry.first_word + (entry.kept.set_word == entry.first_word ? ShadowAtlas::kept_set_words(side) : 0);
}

void keep_pages(KeptCascades& all, ShadowAtlas::Entry& entry, const SceneHandles& scene, CascadeFit& fit,
                std::span<ViewRow> cascades) {
    const ShadowAtlas::Kept now{fit.first_word,    fit.right,
                                fit.down,          scene.clocks->seconds(WorldId(cascades.front().world)),
                                scene.changes.end, entry.kept.turn + 1};
    const ShadowAtlas::Kept before = std::exchange(entry.kept, now);
    fit.earlier_word = next_set_word(entry, cascades.front().row_pitch);
    fit.seconds = float(now.seconds - before.seconds);
    fit.turn = now.turn;
    fit.scrolls = fit.has_history && before.right == now.right && before.down == now.down &&
                  scene.changes.reaches_back_to(before.changes);
    for (ViewRow& cascade : cascades) cascade.flags |= view_of_stale_pages;
    all.any = true;
    if (fit.scrolls) all.first_change = std::min(all.first_change.value_or(before.changes), before.changes);
}

PageTables add_page_tables(gpu::Graph& graph, const KeptCascades& kept, std::size_t cascades) {
    if (!kept.any) return {};
    return {graph.create_buffer("scrolls", cascades * sizeof(Scroll)),
            graph.create_buffer("stale pages", cascades * sizeof(StalePages))};
}

void choose_pages(gpu::Graph& graph, const SceneHandles& scene, const KeptCascades& kept, const PageTables& tables,
                  gpu::Buffer shadow_views, gpu::Buffer atlas, float allowed_texels) {
    if (!kept.any) return;
    const auto cascades = uint(tables.scrolls.size / sizeof(Scroll));
    const gpu::Buffer steps = graph.create_buffer("drift steps", sizeof(float) * cascades * pages_per_cascade);
    graph.fill("shadow.drift.clear", steps, 0);

    const bool has_moving_graphs =
        std::ranges::any_of(scene.masters, [](const MasterInUse& use) { return use.graph && use.graph->shape_moves; });
    const auto measure = [&](uint subject, gpu::Buffer boxes, uint first, uint count) {
        // It runs even with nothing to look at, so that a warm-up compiles it.
        gpu::Groups groups = groups_for_threads(graph.device(), std::max(count, 1u));
        groups.count.z = cascades;
        graph.compute("shadow.drift", {shaders::measure_drift, shaders::MeasureDriftConstants{.subject = subject}},
                      groups, [=](gpu::Pass& pass) {
                          return MeasureDriftParameters{.scene = scene.read(pass),
                                                        .shadow_views = pass.read(shadow_views),
                                                        .scrolls = pass.read(tables.scrolls),
                                                        .stale = pass.read(tables.stale),
                                                        .boxes = pass.read(boxes),
                                                        .steps = pass.accumulate(steps),
                                                        .first = first,
                                                        .count = count,
                                                        .allowed_texels = allowed_texels,
                                                        .has_moving_graphs = has_moving_graphs};
                      });
    };
    if (const std::optional<std::uint64_t> first = kept.first_change) {
        if (scene.scatter) measure(drift_of_scatter, {}, 0, scene.scatter_cell_count);
        measure(drift_of_changes, scene.changes.boxes, uint(*first % changed_box_capacity),
                uint(scene.changes.end - *first));
        if (has_moving_graphs) measure(drift_of_graphs, scene.caster_boxes, 0, scene.cell_count * cell_capacity);
    }
    graph.compute("shadow.pages", shaders::choose_pages, gpu::Groups{{1, 1, cascades}}, [=](gpu::Pass& pass) {
        return ChoosePagesParameters{.shadow_views = pass.read(shadow_views),
                                     .scrolls = pass.read(tables.scrolls),
                                     .stale = pass.modify(tables.stale),
                                     .steps = pass.read(steps),
                                     .atlas = pass.modify(atlas)};
    });
}

}  // namespace oriel
