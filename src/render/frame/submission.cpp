#include "render/frame/submission.h"

#include "render/frame/batch_split.h"
#include "render/frame/cached_light.h"
#include "render/frame/fused_frame.h"
#include "render/frame/path_frame.h"
#include "render/frame/rehearsal.h"
#include "render/host/export.h"
#include "render/host/user_pass.h"
#include "render/output/capture.h"
#include "render/output/scan.h"
#include "render/overlay/draw_list_images.h"
#include "render/post/taa.h"
#include "render/visibility/overflow_flag.h"
#include "render/visibility/raster.h"
#include "render/visibility/visibility_history.h"
#include "render/water/water.h"

namespace oriel {
namespace {

/// The cameras that motion is measured from.
std::vector<ViewProxy> previous_views(const GroupHistory& history, const FrameGroup& group, bool still) {
    std::vector<ViewProxy> views = group.views;
    for (size_t index = 0; index < views.size(); ++index) {
        const std::optional<ViewProxy> given = group.given_previous(index);
        const ShownCamera* shown = still ? nullptr : history.before<ShownCamera>(index);
        if (given || shown != nullptr) views[index] = given ? *given : shown->view;
        views[index].size = group.views[index].size;
    }
    return views;
}

/// The cameras that motion blur is measured from. Nothing is smeared across a cut.
std::vector<ViewProxy> shutter_cameras(const GroupHistory& history, const FrameGroup& group, bool still) {
    std::vector<ViewProxy> views = previous_views(history, group, still);
    for (size_t index = 0; index < views.size(); ++index) {
        if (!still && group.extras[index]->camera_cut) views[index] = group.views[index];
    }
    return views;
}

/// Under TAA, the colour and the depth come from different sample passes.
HostTarget target_of(const SamplePass& sample, HostTarget target) {
    if (sample.only_labels) target.color = {};
    if (sample.jittered) target.depth = {};
    return target;
}

gpu::Schedule schedule_for(const RendererState& state, std::span<const GroupPass> passes) {
    const auto is_timed = [](const GroupPass& pass) { return pass.group.settings.debug.time_passes; };
    return state.schedule(std::ranges::any_of(passes, is_timed));
}

ShadowPlan shadows_of(gpu::Graph& graph, RendererState& state, const SceneHandles& scene, const GroupPass& pass,
                      const ViewSet& views, bool has_rays, bool still) {
    const RenderSettings& settings = pass.group.settings;
    if (!is_lit(pass.sample.drawn, settings) || !settings.shadows.enabled) return {};
    if (pass.film != nullptr && (pass.sample.traced_offsets.empty() || !needs_shadow_maps(scene, pass.group)))
        return {};
    ShadowSettings mapped = settings.shadows;
    if (has_rays && !needs_shadow_maps(scene, pass.group) && !has_water(scene, views)) {
        if (!pass.group.maps_suns()) return {};
        mapped.max_lights = 0;
    }
    return plan_shadows(
        graph, scene, pass.shadow_atlas, state.lighting.lights(), pass.group,
        {.settings = mapped,
         .fog = settings.fog,
         .mode = settings.raster.mode,
         .error_pixels = settings.lod.allowed_error(),
         .occlusion = settings.culling.occlusion,
         .has_atmosphere = settings.atmosphere.enabled,
         .has_haze = settings.atmosphere.enabled && settings.atmosphere.aerial_perspective > 0,
         .has_water = settings.water.enabled,
         .has_particles = settings.particles.enabled,
         .is_still = still,
         .view_flags = has_rays && pass.group.suns == SunShadows::maps_and_rays ? view_of_opaque_props : 0});
}

/// What occlusion culling starts from in one sample pass.
struct CullingHistory {
    std::vector<VisibilityHistory> views;  // empty if none is kept
    std::vector<ViewProxy> cameras;        // that the depth pyramids were built from
    bool is_frozen = false;
};

CullingHistory recall_culling(const GroupHistory& history, const GroupPass& pass, bool still) {
    const CullingSettings& settings = pass.group.settings.culling;
    if (still && !settings.occlusion) return {};
    CullingHistory result{.views = recall_visibility(history, pass.group.views),
                          .is_frozen = settings.freeze && !still};
    for (VisibilityHistory& view : result.views) {
        if (pass.sample.forgets_history) view.pyramids.reset();
        result.is_frozen = result.is_frozen && (view.pyramids || !settings.occlusion);
        result.cameras.push_back(view.view);
    }
    return result;
}

void keep_culling(const GroupHistory& history, const CullingHistory& before, const ViewGroup& group,
                  const gpu::SharedBuffer& pyramids) {
    if (before.is_frozen) {
        for (size_t index = 0; index < before.views.size(); ++index) history.keep(index, before.views[index]);
    } else if (!before.views.empty()) {
        keep_visibility(history, group.views, pyramids);
    }
}

/// Where in its pixels each view takes its sample, beyond the pass's own offset.
std::vector<dvec2> jitters_of(const GroupHistory& history, const GroupPass& pass) {
    const std::size_t views = pass.group.views.size();
    if (pass.sample.jittered) return taa_jitters(history, views);
    std::vector<dvec2> jitters;
    for (const dvec2& offset : pass.sample.traced_offsets)
        jitters.insert(jitters.end(), pass.film->view_count(), offset);
    return jitters;
}

Sampling sampling_of(const GroupPass& pass, std::span<const dvec2> jitters) {
    Sampling sampling = pass.sample.sampling;
    sampling.jitters = jitters;
    sampling.view_flags = pass.group.settings.labels.faint_surfaces ? view_labels_faint : 0;
    sampling.sample_index = pass.accumulation.noise_index;
    sampling.places = pass.group.members;
    sampling.faces = pass.group.faces;
    return sampling;
}

/// The outputs of a sample that no later pass reads, and that can therefore go straight to a batch's arrays.
OutputSet written_in_place(const GroupPass& pass, const DenseArrays& arrays) {
    if (pass.group.distorts || pass.sensor != nullptr) return {};
    OutputSet outputs = pass.sample.read & arrays.near;
    if (pass.accumulation.sample_count == 1 && pass.group.settings.antialiasing.mode == AntialiasingMode::smaa) {
        outputs.remove(Output::display);
    }
    if (pass.group.extras.front()->id_end != 0) outputs.remove(Output::ids);
    return outputs;
}

}  // namespace

void add_timings(FrameReport& report, const gpu::GraphReport& graph) {
    for (const auto& [name, stage, gpu_ms] : graph.passes) {
        auto pass = std::ranges::find(report.passes, name, &PassTiming::name);
        if (pass == report.passes.end()) pass = report.passes.insert(pass, {name, stage});
        pass->gpu_ms += gpu_ms;
    }
    report.gpu_ms += graph.gpu_ms;
    report.dispatches = graph.dispatches;
}

Submission::Submission(RendererState& state, const FrameRequest& request, std::span<const GroupPass> passes,
                       const SubmissionOptions& options)
    : still_(request.still),
      rasterizes_(passes.empty() || !passes.front().sample.reads_sensor),
      is_rehearsed_(state.rehearsal != nullptr),
      blocks_(options.blocks) {
    // A new capture's image is cleared by the uploader, which the scene is about to flush.
    for (const ViewExtras& view : request.extras) {
        if (view.capture) state.scene.image_of(view.capture);
    }
    for (const GroupPass& pass : passes) {
        state.caches.get<DrawListImages>().upload(state.scene, pass.group, pass.group.settings.overlay);
    }
    gpu::Graph graph(options.replay_pool != nullptr ? *options.replay_pool : state.pool, schedule_for(state, passes));
    graph.begin_stage("update");
    const SceneHandles scene =
        state.scene.prepare(graph, is_rehearsed_ ? state.rehearsal->options.more_kinds : std::span<const uint>());
    if (request.may_defer) {
        graph.allow_stand_ins(
            [&](const gpu::Shader& shader) { return scene.graph_shaders->stand_ins(shader, scene.masters); });
    }
    const OverflowFlag::Use overflow =
        options.is_checked ? state.caches.get<OverflowFlag>().open(graph, *options.is_checked) : OverflowFlag::Use{};
    earlier_overflow_ = overflow.earlier;
    for (const GroupPass& pass : passes) {
        if (pass.sample.reads_sensor) {
            declare_read_out(graph, state, scene, request, pass, options);
        } else if (pass.group.beams != nullptr) {
            declare_scan(graph, state, scene, pass, options);
        } else {
            declare(graph, state, scene, request, pass, options, overflow.word);
        }
    }
    for (const auto& declare_export : std::exchange(exports_, {})) declare_export();
    if (options.cameras != nullptr) state.scene.uploader().flush();
    if (is_rehearsed_) {
        graph.prepare(state.rehearsal->preparation);
        state.light_trees().prepare(scene, state.rehearsal->preparation);
    } else {
        if (options.replay_pool != nullptr) replay_ = graph.record();
        flight_ = replay_ ? replay_->submit() : graph.submit();
        state.scene.sent();
    }
    state.caches.tell(&Persistent::submitted);
}

void Submission::repeat_for(RendererState& state, const GroupPass& pass) {
    if (is_rehearsed_) return;
    const ViewSet views = lay_out_views(state.pool.device(), pass.group.views, pass.group.views, sampling_of(pass, {}),
                                        [&](WorldId world) { return state.scene.clocks().now(world); });
    std::memcpy(staged_views_.data(), views.rows.data(), staged_views_.size());
    repeat();
}

ViewSet Submission::declare_views(gpu::Graph& graph, RendererState& state, const SceneHandles& scene,
                                  std::span<const ViewProxy> now, std::span<const ViewProxy> earlier,
                                  const Sampling& sampling, bool is_for_motion, const SubmissionOptions& options) {
    ViewSet views = lay_out_views(graph.device(), now, earlier, sampling, [&](WorldId world) {
        return is_for_motion ? scene.clocks->before(world, scene.step) : scene.clocks->now(world);
    });
    if (options.cameras != nullptr) {
        views.table = aim_views(graph, state.scene.uploader(), views, *options.cameras, sampling.offset, is_for_motion);
    } else if (options.replay_pool != nullptr) {
        const gpu::Graph::Staged staged = graph.stage(views.count() * sizeof(ViewRow));
        staged_views_ = staged.bytes;
        std::memcpy(staged_views_.data(), views.rows.data(), staged_views_.size());
        views.table = graph.create_buffer("views", staged.buffer.size);
        graph.copy("views", staged.buffer, views.table);
    } else {
        views.table = graph.upload("views", views.rows);
    }
    return views;
}

DenseArrays Submission::arrays_for(gpu::Graph& graph, OutputSet read, const SubmissionOptions& options) const {
    if (read.empty()) return {};
    return options.addresses != nullptr ? DenseArrays(graph, *options.addresses) : DenseArrays(graph, blocks_);
}

void Submission::declare_scan(gpu::Graph& graph, RendererState& state, const SceneHandles& scene, const GroupPass& pass,
                              const SubmissionOptions& options) {
    const FrameGroup& group = pass.group;
    const OutputSet wanted = pass.sample.read;
    graph.begin_stage("update");
    const ViewSet views =
        declare_views(graph, state, scene, group.views, group.views, sampling_of(pass, {}), false, options);
    const RayTables rays = state.declare_rays(graph, scene, views, group.views, still_);
    read_back(graph, pass,
              apply_lenses(graph, scene, views, group, {}, scan(graph, rays, views, group, wanted), wanted), options);
}

void Submission::declare_read_out(gpu::Graph& graph, RendererState& state, const SceneHandles& scene,
                                  const FrameRequest& request, const GroupPass& pass,
                                  const SubmissionOptions& options) {
    const FrameGroup& group = pass.group;
    const RenderSettings& settings = group.settings;
    graph.begin_stage("output");
    const ViewSet views =
        declare_views(graph, state, scene, group.views, group.views, sampling_of(pass, {}), false, options);
    const gpu::SharedBuffer& exposures = pass.accumulation.exposures;
    const NoiseOptions noise{
        settings.noise, request.step_number, exposures ? graph.import(exposures) : gpu::Buffer{},
        make_grading(graph, state.caches.get<PostStore>(graph.device(), state.scene), settings.grade, group.post),
        settings.tonemap.tone_operator};
    const bool has_noise = settings.noise.enabled && pass.sample.read.has_color();
    read_back(graph, pass, pass.sensor->read_out(graph, views, group, pass.sample.read, has_noise ? &noise : nullptr),
              options);
}

void Submission::read_back(gpu::Graph& graph, const GroupPass& pass, const OutputBuffers& outputs,
                           const SubmissionOptions& options) {
    results_.push_back({.places = outputs.places,
                        .objects = ObjectExtents(graph, pass.group, outputs),
                        .readback = Readback(graph, outputs, arrays_for(graph, pass.sample.read, options))});
}

void Submission::declare(gpu::Graph& graph, RendererState& state, const SceneHandles& scene,
                         const FrameRequest& request, const GroupPass& pass, const SubmissionOptions& options,
                         gpu::Buffer overflow) {
    const FrameGroup& group = pass.group;
    const SamplePass& sample = pass.sample;
    const RenderSettings& settings = group.settings;
    const GroupHistory history = state.history_of(group);
    const bool traces_paths = !sample.traced_offsets.empty();
    const bool is_temporal = !still_ && sample.drawn.has_color() && !traces_paths;
    if (is_temporal) history.continue_views();

    graph.begin_stage("update");
    const CullingHistory culling = recall_culling(history, pass, still_);
    gpu::SharedBuffer pyramids = settings.culling.occlusion ? gather_pyramids(graph, culling.views) : nullptr;
    const std::vector<dvec2> jitters = jitters_of(history, pass);
    const Sampling sampling = sampling_of(pass, jitters);
    const auto table_of = [&](std::span<const ViewProxy> now, std::span<const ViewProxy> before,
                              bool is_for_motion = false) {
        return declare_views(graph, state, scene, now, before, sampling, is_for_motion, options);
    };
    const ViewSet views = table_of(group.views, culling.views.empty() ? group.views : culling.cameras);
    // Probes are baked before the trees are brought up to date, and so with shadow maps.
    const bool has_rays =
        sample.drawn.has_color() && !sample.convolve_probes && traces_shadows(request, group, state.lighting.lights());
    std::optional<CachedLight> cached;
    if (sample.drawn.has_color() && caches_light(request, group))
        cached.emplace(state, request, group, pass.accumulation.samples_taken == 0);
    RayTables rays;
    if (const auto reach = has_rays ? lighting_reach(request, group, state.lighting.lights()) : std::nullopt) {
        rays = state.declare_rays(graph, scene, views, group.views, still_, *reach);
        rays.checks_maps = group.suns == SunShadows::maps_and_rays;
    }
    const ShadowPlan shadows = shadows_of(graph, state, scene, pass, views, has_rays, still_);
    std::deque<Queues> more_queues;
    Queues* shadow_queues = shadows.drawn.empty() ? nullptr : &more_queues.emplace_back(graph, state.capacities());
    const bool feeds_user_passes = group.passes != nullptr && sample.drawn.has_color() && !traces_paths;
    const OutputSet user_labels = feeds_user_passes ? labels_read_by(group.passes->passes) : OutputSet{};
    const bool labels_water = (sample.drawn.has_labels() || !user_labels.empty() || sample.picks) &&
                              settings.labels.water && settings.water.enabled && has_water(scene, views);
    const Frame frame{
        .scene = scene,
        .views = views,
        .group = group,
        .settings = settings,
        .visibility = {.mode = resolve_raster_mode(settings.raster.mode, graph.device().adapter().info),
                       .output = raster_output(sample, group, still_, labels_water),
                       .test_bounds = settings.culling.bounds,
                       .occlusion = settings.culling.occlusion,
                       .error_pixels = settings.lod.allowed_error(),
                       .frozen_views =
                           culling.is_frozen ? table_of(culling.cameras, culling.cameras).table : gpu::Buffer{}},
        .outputs = sample.drawn,
        .picks = sample.picks,
        .runs_user_passes = !sample.only_labels,  // a real-time frame runs them once
        .labels_water = labels_water,
        .bakes_probes = bool(sample.convolve_probes),
        .previous_views = sample.drawn.has(Output::motion) || user_labels.has(Output::motion)
                              ? table_of(group.views, previous_views(history, group, still_), true).table
                              : gpu::Buffer{},
        .taa_views =
            sample.jittered ? table_of(group.views, taa_cameras(history, group.views), true).table : gpu::Buffer{},
        .shutter_views = settings.shutter.open > 0 && sample.drawn.has_color() && (traces_paths || pass.film == nullptr)
                             ? table_of(group.views, shutter_cameras(history, group, still_), true).table
                             : gpu::Buffer{},
        .blur = blur_of_sample(settings, color_samples(request, group)),
        .shadows = shadows,
        .shadow_queues = shadow_queues,
        .rays = rays,
        .cached = cached ? &*cached : nullptr,
        .film = pass.film,
        .emitters = state.emitters()};
    graph.begin_stage("visibility");
    Queues queues(graph, state.capacities());
    const FrameState frame_state{.pool = state.pool,
                                 .lighting = state.lighting,
                                 .caches = state.caches,
                                 .post = state.caches.get<PostStore>(graph.device(), state.scene),
                                 .history = is_temporal ? history : GroupHistory{},
                                 .accumulation = pass.accumulation,
                                 .pyramids = pyramids,
                                 .capacities = state.capacities(),
                                 .more_queues = more_queues};
    const DenseArrays arrays = arrays_for(graph, sample.read, options);
    FramePictures pictures;
    if (traces_paths) {
        declare_path_samples(graph, queues, frame, frame_state,
                             {state.rays(), state.light_trees(), sample.first_traced,
                              settings.lighting.seed + pass.accumulation.noise_index,
                              paths_at_once(request, pass.film->sample_count(), graph.device().adapter().info),
                              sample.only_sizes_queues});
    } else if (group.fuses) {
        pictures = declare_fused_frame(graph, queues, frame, frame_state, arrays, written_in_place(pass, arrays));
    } else {
        pictures = declare_frame(graph, queues, frame, frame_state);
    }
    keep_culling(history, culling, group, pyramids);
    if (overflow) {
        queues.raise_on_overflow(overflow);
        for (Queues& more : more_queues) more.raise_on_overflow(overflow);
    }

    const gpu::Buffer display = pictures.outputs[Output::display];
    const gpu::Buffer linear = pictures.outputs[Output::linear];
    if (sample.convolve_probes) sample.convolve_probes(graph, views, linear);
    if (display && !sample.read.has(Output::display)) graph.keep(display);
    for (uint index = 0; index < views.count(); ++index) {
        if (group.captures && linear) {
            capture(graph, scene, views.rows[index], linear, state.scene.image_of(group.extras[index]->capture),
                    group.extras[index]->flips_capture, overflow);
        }
        if (group.host_of(request) != nullptr && !traces_paths) {
            const ExportSources sources{display, pictures.visible.pixels, overflow};
            const HostTarget target = target_of(sample, request.host->targets[group.members[index]]);
            exports_.emplace_back(
                [=, this, &graph] { export_pictures(graph, history, views, index, sources, target, host_pictures); });
        }
    }
    OutputBuffers outputs =
        apply_lenses(graph, scene, views, group, {pictures.visible, pictures.water_hits, frame.previous_views},
                     pictures.outputs, sample.read);
    if (pass.sensor != nullptr) {
        const Interval& interval = sample.vantage.interval;
        pass.sensor->record(graph, state.pool, outputs, pass.band, settings.shutter.readout,
                            interval.end < interval.start);
        outputs.buffers = {};
    }
    results_.push_back(
        {outputs.places,
         queues.read_back(),
         ObjectExtents(graph, group, outputs),
         Readback(graph, outputs, arrays),
         sample.picks ? Picks(graph, scene, views, pictures.visible, pictures.overlay_hits, pictures.water_hits, group)
                      : Picks(),
         {},
         uint(shadows.drawn.size())});
    for (Queues& more : more_queues) results_.back().more_counts.push_back(more.read_back());
    if (still_ && sample.read.has_color() && pictures.exposures && options.cameras == nullptr) {
        results_.back().exposures = graph.download("read.exposures", pictures.exposures);
        results_.back().faces = group.faces;
    }
}

bool Submission::is_whole(RendererState& state) const {
    state.pool.device().timeline().wait(flight_.ticket);
    return std::ranges::none_of(results_, [](const PassResults& pass) {
        return pass.counts.overflowed() || std::ranges::any_of(pass.more_counts, &QueueCounts::overflowed);
    });
}

bool Submission::collect(RendererState& state, RenderedFrame& result) {
    if (is_rehearsed_) return true;
    gpu::Device& device = state.pool.device();
    device.timeline().wait(flight_.ticket);
    FrameReport& report = result.report;
    bool whole = !earlier_overflow_ || earlier_overflow_.read<uint>()[0] == 0;
    if (rasterizes_) report.triangles_rasterized = 0;
    for (const PassResults& pass : results_) {
        const QueueCounts::Outcome outcome = pass.counts.settle(state.capacities(), !still_);
        whole = whole && !outcome.overflowed;
        report.triangles_rasterized += outcome.weight;
        for (const QueueCounts& more : pass.more_counts) whole &= !more.settle(state.capacities(), !still_).overflowed;
        report.shadow_maps_drawn += pass.shadow_maps;
        pass.readback.collect(pass.places, result.views, blocks_);
        pass.objects.collect(pass.places, result.views);
        pass.picks.collect(result.views);
        for (std::size_t index = 0; pass.exposures && index < pass.places.size(); ++index) {
            result.views[pass.places[index]].exposure = pass.exposures.read<Exposure>()[index * pass.faces].gain;
        }
    }
    if (!whole) state.caches.tell(&Persistent::overflowed);
    add_timings(report, flight_.report());
    report.gpu_memory_bytes = std::max(report.gpu_memory_bytes, device.memory_bytes());
    return whole;
}

}  // namespace oriel
