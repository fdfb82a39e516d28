#include "render/take.h"

#include "render/capture/capture.h"
#include "render/frame.h"
#include "render/host/export.h"
#include "render/post/exposure_data.h"
#include "render/post/taa.h"
#include "render/visibility/raster.h"
#include "render/water/water.h"

namespace oriel {
namespace {

/// The cameras that motion is measured from.
std::vector<ViewProxy> previous_views(const ViewHistories& histories, const ViewGroup& group, bool still) {
    std::vector<ViewProxy> views = group.views;
    for (size_t index = 0; index < views.size(); ++index) {
        const std::optional<ViewProxy>& given = group.extras[index]->previous;
        const ViewProxy* shown = still ? nullptr : histories.last_shown(group.keys[index]);
        if (given || shown != nullptr) views[index] = given ? *given : *shown;
        views[index].size = group.views[index].size;
    }
    return views;
}

gpu::SharedImage capture_image(Lasting& lasting, const ViewExtras& view) {
    return lasting.scene.materials().image_of(view.capture, lasting.pool.device(), lasting.scene.uploader());
}

HistoryStep begin_history_step(PostHistories& histories, const ViewGroup& group) {
    HistoryStep step{.after = std::vector<PostHistory>(group.keys.size()), .memory = &histories.memory()};
    for (const ViewKey& key : group.keys) step.before.push_back(&histories.of(key));
    return step;
}

/// Under TAA, the colour and the depth come from different shots.
HostTarget target_of(const Shot& shot, HostTarget target) {
    if (shot.only_labels) target.color = {};
    if (shot.jittered) target.depth = {};
    return target;
}

gpu::Schedule schedule_for(const Lasting& lasting, std::span<const GroupShot> shots) {
    if (lasting.paranoid) return gpu::Schedule::paranoid;
    const auto is_timed = [](const GroupShot& shot) { return shot.group.settings.debug.time_passes; };
    return std::ranges::any_of(shots, is_timed) ? gpu::Schedule::timed : gpu::Schedule::overlapped;
}

void add_timings(FrameReport& report, const gpu::GraphReport& shot) {
    for (const auto& [name, stage, gpu_ms] : shot.passes) {
        auto pass = std::ranges::find(report.passes, name, &PassTiming::name);
        if (pass == report.passes.end()) pass = report.passes.insert(pass, {name, stage});
        pass->gpu_ms += gpu_ms;
    }
    report.gpu_ms += shot.gpu_ms;
    report.dispatches = shot.dispatches;
}

}  // namespace

Take::Take(Lasting& lasting, const FrameRequest& request, std::span<const GroupShot> shots,
           const PerOutput<std::shared_ptr<BatchBlock>>& blocks)
    : still_(request.still), blocks_(blocks) {
    // A new one is cleared by the uploader, which the scene is about to flush.
    for (const ViewExtras& view : request.extras) {
        if (view.capture) capture_image(lasting, view);
    }
    lasting.sheets.begin_graph();
    for (const GroupShot& shot : shots) lasting.sheets.upload(lasting.scene, shot.group);
    gpu::Graph graph(lasting.pool, schedule_for(lasting, shots));
    graph.begin_stage("update");
    const SceneHandles scene = lasting.scene.prepare(graph);
    std::vector<Memory> memories;
    memories.reserve(shots.size());
    for (const GroupShot& shot : shots) memories.push_back(declare(graph, lasting, scene, request, shot));
    flight_ = graph.submit();
    lasting.scene.sent();
    for (const auto& [histories, views, pyramids] : memories) remember(histories, views, pyramids);
}

Take::Memory Take::declare(gpu::Graph& graph, Lasting& lasting, const SceneHandles& scene, const FrameRequest& request,
                           const GroupShot& group_shot) {
    const auto& [group, shot, film] = group_shot;
    const RenderSettings& settings = group.settings;
    const bool keeps_history = settings.culling.occlusion || !still_;
    Memory memory;
    if (keeps_history) memory.views = group.views;
    std::vector<ViewProxy> earlier;
    bool frozen = settings.culling.freeze && !still_;
    for (size_t index = 0; index < memory.views.size(); ++index) {
        VisibilityHistory& history = lasting.histories.visibility(group.keys[index], group.views[index]);
        if (shot.forgets_history) history.pyramids.reset();
        frozen = frozen && (history.pyramids || !settings.culling.occlusion);
        memory.histories.push_back(&history);
        earlier.push_back(history.view);
    }

    graph.begin_stage("update");
    if (settings.culling.occlusion) memory.pyramids = gather_pyramids(graph, memory.histories);
    HistoryStep step =
        still_ || !has_color(shot.drawn) ? HistoryStep{} : begin_history_step(lasting.post_histories, group);
    const std::vector<dvec2> jitters = shot.jittered ? taa_jitters(step) : std::vector<dvec2>();
    Sampling sampling = shot.sampling;
    sampling.jitters = jitters;
    sampling.view_flags = settings.labels.faint_surfaces ? view_labels_faint : 0;
    const auto table_of = [&](std::span<const ViewProxy> now, std::span<const ViewProxy> before, bool rewound = false) {
        return upload_views(graph, now, before, sampling, [&](WorldId world) {
            return rewound ? scene.clocks->before(world, scene.step) : scene.clocks->now(world);
        });
    };
    const ViewSet views = table_of(group.views, keeps_history ? earlier : group.views);
    const bool is_lit = has_color(shot.drawn) && settings.debug.view == DebugView::none;
    const ShadowPlan shadows =
        is_lit && settings.shadows.enabled
            ? plan_shadows(graph, scene, lasting.shadows, lasting.lighting.lights(), group, still_)
            : ShadowPlan{};
    std::optional<Queues> shadow_queues;
    if (!shadows.drawn.empty()) shadow_queues.emplace(graph, lasting.capacities);
    const bool labels_water = (has_labels(shot.drawn) || shot.picks) && settings.labels.water &&
                              settings.water.enabled && has_water(scene, views);
    const Frame frame{
        .scene = scene,
        .views = views,
        .settings = settings,
        .visibility = {.mode = resolve_raster_mode(settings.raster.mode, graph.device().adapter().info),
                       .output = raster_output(shot, group, still_, labels_water),
                       .test_bounds = settings.culling.bounds,
                       .occlusion = settings.culling.occlusion,
                       .error_pixels = settings.lod.allowed_error(),
                       .frozen_views = frozen ? table_of(earlier, earlier).table : gpu::Buffer{}},
        .outputs = shot.drawn,
        .picks = shot.picks,
        .previous_views = shot.drawn.motion
                              ? table_of(group.views, previous_views(lasting.histories, group, still_), true).table
                              : gpu::Buffer{},
        .shadows = shadows,
        .shadow_queues = shadow_queues ? &*shadow_queues : nullptr,
        .labels_water = labels_water};
    graph.begin_stage("visibility");
    Queues queues(graph, lasting.capacities);
    // A real-time frame runs the host's passes once.
    static const ViewGroup without_passes;
    UserPasses user_passes(graph, lasting.user_buffers, views, shot.only_labels ? without_passes : group);
    const PostChain post{
        lasting.post, lasting.sheets, group, step,
        shot.jittered ? table_of(group.views, taa_cameras(step, group.views), true).table : gpu::Buffer{}};
    const FramePictures pictures =
        declare_frame(graph, queues, frame, memory.pyramids, lasting.lighting, film, user_passes, post);
    for (size_t index = 0; index < step.after.size(); ++index) {
        post_histories.emplace_back(group.keys[index], std::move(step.after[index]));
    }

    if (shot.on_linear) shot.on_linear(graph, views, pictures.color.linear);
    if (pictures.color.display && !shot.read.display) graph.keep(pictures.color.display);
    for (uint index = 0; index < views.count(); ++index) {
        if (group.captures && pictures.color.linear) {
            capture(graph, scene, views.rows[index], pictures.color.linear,
                    capture_image(lasting, *group.extras[index]));
        }
        if (request.host != nullptr) {
            export_pictures(graph, lasting.pool, views, index, pictures.color.display, pictures.visible.pixels,
                            target_of(shot, request.host->targets[group.members[index]]), host_pictures);
        }
    }
    parts_.push_back(
        {group.members, queues.read_back(),
         Readback(graph, finish_pictures(graph, scene, views, group, pictures, shot.read), group.members, blocks_),
         shot.picks ? Picks(graph, scene, views, pictures.visible, pictures.overlay_hits, pictures.water_hits, group)
                    : Picks(),
         shadow_queues ? std::optional(shadow_queues->read_back()) : std::nullopt, uint(shadows.drawn.size())});
    if (still_ && has_color(shot.read) && pictures.color.exposures) {
        parts_.back().exposures = graph.download("read.exposures", pictures.color.exposures);
    }
    if (frozen) memory.views = {};
    return memory;
}

bool Take::collect(Lasting& lasting, RenderedFrame& result) {
    gpu::Device& device = lasting.pool.device();
    device.timeline().wait(flight_.ticket);
    FrameReport& report = result.report;
    bool whole = true;
    report.triangles_rasterized = 0;
    for (const Part& part : parts_) {
        const QueueCounts::Outcome outcome = part.counts.settle(lasting.capacities, !still_);
        whole = whole && !outcome.overflowed;
        report.triangles_rasterized += outcome.weight;
        if (part.shadow_counts && part.shadow_counts->settle(lasting.capacities, !still_).overflowed) whole = false;
        report.shadow_maps_drawn += part.shadow_maps;
        part.readback.collect(part.places, result);
        part.picks.collect(result.views);
        for (std::size_t index = 0; part.exposures && index < part.places.size(); ++index) {
            result.views[part.places[index]].exposure = part.exposures.read<Exposure>()[index].gain;
        }
    }
    // Cascades are fitted to what the camera drew, so its queues count too.
    if (!whole) lasting.shadows.distrust();
    add_timings(report, flight_.report());
    report.gpu_memory_bytes = std::max(report.gpu_memory_bytes, device.memory_bytes());
    return whole;
}

}  // namespace oriel
