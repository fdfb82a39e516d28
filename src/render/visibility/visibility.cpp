// Two-phase occlusion culling: draw what the last pyramid does not hide, build a pyramid from that, test the rest
// against it and draw what has appeared. The next frame starts from the same pyramid.
#include "render/visibility/visibility.h"

#include "base/error.h"
#include "render/visibility/raster.h"
#include "render/visibility/visibility_data.h"

namespace oriel {
namespace {

/// Gives each bin of each phase its run of slots in one list, and the translucent clusters theirs.
void add_bins(gpu::Graph& graph, Queues& queues, std::span<CullPhase> phases, const CullInputs& culling,
              RasterMode mode, Visibility& result) {
    ClusterBin translucent{.name = "translucent"};
    std::vector<ClusterBin*> bins;
    for (CullPhase& phase : phases) {
        phase.bins.push_back({.name = phase.name + ".opaque"});
        if (culling.crowded)
            phase.bins.push_back(
                {.name = phase.name + ".tiny", .programmed = bool(culling.scene.scatter), .tiny = true});
        if (culling.scene.any_programmed) phase.bins.push_back({.name = phase.name + ".masked", .programmed = true});
        for (ClusterBin& bin : phase.bins) bins.push_back(&bin);
    }
    if (culling.scene.any_translucent) bins.push_back(&translucent);
    const auto shape = [&](const ClusterBin* bin) {
        return bin_shape(graph.device(), *bin, bin == &translucent ? RasterMode::compute : mode);
    };
    std::uint64_t slots = 0;
    for (ClusterBin* bin : bins) {
        bin->first_slot = uint(slots);
        slots += queues.capacity(bin->name, shape(bin));
    }
    if (slots > max_visible_slots) {
        fail_for_size(
            "the frame needs room for {} visible clusters, over the limit of {}; raise lod.error_pixels, or draw fewer "
            "views or instances, as by a lower density of a scatter",
            slots, max_visible_slots);
    }
    constexpr std::uint64_t stride = sizeof(VisibleCluster);
    result.clusters = graph.create_buffer("visible clusters", slots * stride);
    for (ClusterBin* bin : bins) {
        const std::uint64_t bytes = queues.capacity(bin->name, shape(bin)) * stride;
        bin->queue = queues.add(bin->name, shape(bin), result.clusters.slice(bin->first_slot * stride, bytes));
    }
    result.translucent = translucent.queue;
    result.first_translucent = translucent.first_slot;
}

}  // namespace

Visibility draw_visibility(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                           const VisibilityOptions& options, gpu::SharedBuffer& pyramid) {
    const uint words_per_pixel = options.output == output_depth ? 1 : 2;
    Visibility result{.pixels = options.target};
    if (!options.target) {
        result.pixels = graph.create_buffer("visibility", views.atlas_pixels() * words_per_pixel * sizeof(uint));
        graph.fill("clear", result.pixels, 0);
    }
    if (options.output == output_overdraw) {
        result.overdraw = graph.create_buffer("overdraw", views.atlas_pixels() * sizeof(uint));
        graph.fill("clear.overdraw", result.overdraw, 0);
    }

    const std::string early = options.prefix + "early";
    const std::string late = options.prefix + "late";
    if (options.occlusion) queues.expect_bursts(early, late);
    std::vector<CullPhase> phases{{.name = early,
                                   .occlusion = options.occlusion ? occlusion_early : occlusion_off,
                                   .tested = add_cull_queues(graph, queues, early, scene.tree_depth)}};
    if (options.occlusion) {
        phases[0].deferred = add_cull_queues(graph, queues, late, scene.tree_depth);
        if (!options.frozen_views) phases.push_back({late, occlusion_late, phases[0].deferred});
    }

    CullInputs culling{.scene = scene,
                       .views = options.frozen_views ? options.frozen_views : views.table,
                       .view_count = views.count(),
                       .pyramid = options.occlusion ? open_pyramid(graph, views, pyramid) : Pyramid{},
                       .stale_pages = options.stale_pages,
                       .crowded = is_crowded(scene),
                       .test_bounds = options.test_bounds,
                       .error_pixels = options.error_pixels};
    add_bins(graph, queues, phases, culling, options.mode, result);
    culling.translucent = result.translucent;
    const RasterInputs raster{
        .scene = scene,
        .views = views.table,
        .largest_view = views.largest,
        .visible = result.clusters,
        .target = result.pixels,
        .overdraw = result.overdraw,
        .stale_pages = options.stale_pages,
        .ties = options.output == output_visibility ? add_tie_queue(queues, options.prefix + "ties") : Queue{},
        .output = options.output,
        .mode = options.mode};
    for (const CullPhase& phase : phases) {
        if (phase.occlusion == occlusion_late) {
            build_pyramid(graph, options.prefix + "pyramid", views, result.pixels, words_per_pixel, culling.pyramid);
        }
        cull(graph, culling, phase);
        rasterize(graph, queues, raster, phase.bins);
    }
    if (raster.ties.header) settle_ties(graph, options.prefix + "ties", raster);
    return result;
}

}  // namespace oriel
