#include "render/frame/submission.h"

#include "render/frame/frame.h"
#include "render/host/export.h"
#include "render/output/capture.h"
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

gpu::SharedImage capture_image(RendererState& state, const ViewExtras& view) {
    return state.scene.materials().image_of(view.capture, state.pool.device(), state.scene.uploader());
}

HistoryStep begin_history_step(PostHistories& histories, const ViewGroup& group) {
    HistoryStep step{.after = std::vector<PostHistory>(group.keys.size()), .memory = &histories.memory()};
    for (const ViewKey& key : group.keys) step.before.push_back(&histories.of(key));
    return step;
}

/// Under TAA, the colour and the depth come from different shots.
HostTarget target_of(const SamplePass& sample_pass, HostTarget target) {
    if (sample_pass.only_labels) target.color = {};
    if (sample_pass.jittered) target.depth = {};
    return target;
}

gpu::Schedule schedule_for(const RendererState& state, std::span<const GroupPass> sample_passes) {
    if (state.paranoid) return gpu::Schedule::paranoid;
    const auto is_timed = [](const GroupPass& sample_pass) { return sample_pass.group.settings.debug.time_passes; };
    return std::ranges::any_of(sample_passes, is_timed) ? gpu::Schedule::timed : gpu::Schedule::overlapped;
}

void add_timings(FrameReport& report, const gpu::GraphReport& sample_pass) {
    for (const auto& [name, stage, gpu_ms] : sample_pass.passes) {
        auto pass = std::ranges::find(report.passes, name, &PassTiming::name);
        if (pass == report.passes.end()) pass = report.passes.insert(pass, {name, stage});
        pass->gpu_ms += gpu_ms;
    }
    report.gpu_ms += sample_pass.gpu_ms;
    report.dispatches = sample_pass.dispatches;
}

}  // namespace

Submission::Submission(RendererState& state, const FrameRequest& request, std::span<const GroupPass> sample_passes,
                       const PerOutput<std::shared_ptr<BatchBlock>>& blocks)
    : still_(request.still), blocks_(blocks) {
    // A new one is cleared by the uploader, which the scene is about to flush.
    for (const ViewExtras& view : request.extras) {
        if (view.capture) capture_image(state, view);
    }
    state.draw_lists.begin_graph();
    for (const GroupPass& sample_pass : sample_passes) state.draw_lists.upload(state.scene, sample_pass.group);
    gpu::Graph graph(state.pool, schedule_for(state, sample_passes));
    graph.begin_stage("update");
    const SceneHandles scene = state.scene.prepare(graph);
    std::vector<Memory> memories;
    memories.reserve(sample_passes.size());
    for (const GroupPass& sample_pass : sample_passes)
        memories.push_back(declare(graph, state, scene, request, sample_pass));
    flight_ = graph.submit();
    state.scene.sent();
    for (const auto& [histories, views, pyramids] : memories) remember(histories, views, pyramids);
}

Submission::Memory Submission::declare(gpu::Graph& graph, RendererState& state, const SceneHandles& scene,
                                       const FrameRequest& request, const GroupPass& group_pass) {
    const auto& [group, sample_pass, accumulation] = group_pass;
    const RenderSettings& settings = group.settings;
    const bool keeps_history = settings.culling.occlusion || !still_;
    Memory memory;
    if (keeps_history) memory.views = group.views;
    std::vector<ViewProxy> earlier;
    bool frozen = settings.culling.freeze && !still_;
    for (size_t index = 0; index < memory.views.size(); ++index) {
        VisibilityHistory& history = state.histories.visibility(group.keys[index], group.views[index]);
        if (sample_pass.forgets_history) history.pyramids.reset();
        frozen = frozen && (history.pyramids || !settings.culling.occlusion);
        memory.histories.push_back(&history);
        earlier.push_back(history.view);
    }

    graph.begin_stage("update");
    if (settings.culling.occlusion) memory.pyramids = gather_pyramids(graph, memory.histories);
    HistoryStep step =
        still_ || !has_color(sample_pass.drawn) ? HistoryStep{} : begin_history_step(state.post_histories, group);
    const std::vector<dvec2> jitters = sample_pass.jittered ? taa_jitters(step) : std::vector<dvec2>();
    Sampling sampling = sample_pass.sampling;
    sampling.jitters = jitters;
    sampling.view_flags = settings.labels.faint_surfaces ? view_labels_faint : 0;
    const auto table_of = [&](std::span<const ViewProxy> now, std::span<const ViewProxy> before, bool rewound = false) {
        return upload_views(graph, now, before, sampling, [&](WorldId world) {
            return rewound ? scene.clocks->before(world, scene.step) : scene.clocks->now(world);
        });
    };
    const ViewSet views = table_of(group.views, keeps_history ? earlier : group.views);
    const bool is_lit = has_color(sample_pass.drawn) && settings.debug.view == DebugView::none;
    const ShadowPlan shadows = is_lit && settings.shadows.enabled
                                   ? plan_shadows(graph, scene, state.shadows, state.lighting.lights(), group, still_)
                                   : ShadowPlan{};
    std::optional<Queues> shadow_queues;
    if (!shadows.drawn.empty()) shadow_queues.emplace(graph, state.capacities);
    const bool labels_water = (has_labels(sample_pass.drawn) || sample_pass.picks) && settings.labels.water &&
                              settings.water.enabled && has_water(scene, views);
    const Frame frame{
        .scene = scene,
        .views = views,
        .settings = settings,
        .visibility = {.mode = resolve_raster_mode(settings.raster.mode, graph.device().adapter().info),
                       .output = raster_output(sample_pass, group, still_, labels_water),
                       .test_bounds = settings.culling.bounds,
                       .occlusion = settings.culling.occlusion,
                       .error_pixels = settings.lod.allowed_error(),
                       .frozen_views = frozen ? table_of(earlier, earlier).table : gpu::Buffer{}},
        .outputs = sample_pass.drawn,
        .picks = sample_pass.picks,
        .previous_views = sample_pass.drawn.motion
                              ? table_of(group.views, previous_views(state.histories, group, still_), true).table
                              : gpu::Buffer{},
        .shadows = shadows,
        .shadow_queues = shadow_queues ? &*shadow_queues : nullptr,
        .labels_water = labels_water};
    graph.begin_stage("visibility");
    Queues queues(graph, state.capacities);
    // A real-time frame runs the host's passes once.
    static const ViewGroup without_passes;
    UserPasses user_passes(graph, state.user_buffers, views, sample_pass.only_labels ? without_passes : group);
    const PostChain post{
        state.post, state.draw_lists, group, step,
        sample_pass.jittered ? table_of(group.views, taa_cameras(step, group.views), true).table : gpu::Buffer{}};
    const FramePictures pictures =
        declare_frame(graph, queues, frame, memory.pyramids, state.lighting, accumulation, user_passes, post);
    for (size_t index = 0; index < step.after.size(); ++index) {
        post_histories.emplace_back(group.keys[index], std::move(step.after[index]));
    }

    if (sample_pass.on_linear) sample_pass.on_linear(graph, views, pictures.color.linear);
    if (pictures.color.display && !sample_pass.read.display) graph.keep(pictures.color.display);
    for (uint index = 0; index < views.count(); ++index) {
        if (group.captures && pictures.color.linear) {
            capture(graph, scene, views.rows[index], pictures.color.linear, capture_image(state, *group.extras[index]));
        }
        if (request.host != nullptr) {
            export_pictures(graph, state.pool, views, index, pictures.color.display, pictures.visible.pixels,
                            target_of(sample_pass, request.host->targets[group.members[index]]), host_pictures);
        }
    }
    parts_.push_back(
        {group.members, queues.read_back(),
         Readback(graph, finish_pictures(graph, scene, views, group, pictures, sample_pass.read), group.members,
                  blocks_),
         sample_pass.picks
             ? Picks(graph, scene, views, pictures.visible, pictures.overlay_hits, pictures.water_hits, group)
             : Picks(),
         shadow_queues ? std::optional(shadow_queues->read_back()) : std::nullopt, uint(shadows.drawn.size())});
    if (still_ && has_color(sample_pass.read) && pictures.color.exposures) {
        parts_.back().exposures = graph.download("read.exposures", pictures.color.exposures);
    }
    if (frozen) memory.views = {};
    return memory;
}

bool Submission::collect(RendererState& state, RenderedFrame& result) {
    gpu::Device& device = state.pool.device();
    device.timeline().wait(flight_.ticket);
    FrameReport& report = result.report;
    bool whole = true;
    report.triangles_rasterized = 0;
    for (const Part& part : parts_) {
        const QueueCounts::Outcome outcome = part.counts.settle(state.capacities, !still_);
        whole = whole && !outcome.overflowed;
        report.triangles_rasterized += outcome.weight;
        if (part.shadow_counts && part.shadow_counts->settle(state.capacities, !still_).overflowed) whole = false;
        report.shadow_maps_drawn += part.shadow_maps;
        part.readback.collect(part.places, result);
        part.picks.collect(result.views);
        for (std::size_t index = 0; part.exposures && index < part.places.size(); ++index) {
            result.views[part.places[index]].exposure = part.exposures.read<Exposure>()[index].gain;
        }
    }
    // Cascades are fitted to what the camera drew, so its queues count too.
    if (!whole) state.shadows.distrust();
    add_timings(report, flight_.report());
    report.gpu_memory_bytes = std::max(report.gpu_memory_bytes, device.memory_bytes());
    return whole;
}

}  // namespace oriel
