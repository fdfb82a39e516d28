#include "render/renderer.h"

#include <chrono>
#include <cmath>

#include "render/readback.h"
#include "render/sample_pattern.h"
#include "render/visibility/raster.h"
#include "render/visibility/visibility_data.h"

namespace oriel {
namespace {

/// One run of the graph.
struct Shot {
    Sampling sampling;
    FrameOutputs drawn;
    FrameOutputs read;
    bool forgets_history = false;
};

bool has_color(const FrameOutputs& outputs) {
    return outputs.display || outputs.linear;
}
bool has_labels(const FrameOutputs& outputs) {
    return outputs.depth || outputs.normal || outputs.ids;
}

/// Labels come from the pixel's centre, so a supersampled still takes one more shot for them.
std::vector<Shot> plan_shots(const FrameRequest& request) {
    const FrameOutputs& wanted = request.outputs;
    const float exposure = request.settings.exposure.scale;
    const uint samples = request.still ? request.settings.antialiasing.samples : 1;
    if (!has_color(wanted) && !has_labels(wanted)) return {{{.exposure = exposure}, {.display = true}, {}}};
    const bool counts_overdraw = request.still && request.settings.debug.view == DebugView::overdraw;
    if (!has_color(wanted) || (samples <= 1 && !counts_overdraw)) return {{{.exposure = exposure}, wanted, wanted}};

    std::vector<Shot> shots;
    // Overdraw shows what occlusion culling saves, so its pyramid must not come from some other frame.
    if (counts_overdraw) shots.push_back({.drawn = {.depth = true}, .forgets_history = true});
    const FrameOutputs labels{.depth = wanted.depth, .normal = wanted.normal, .ids = wanted.ids};
    if (has_labels(wanted)) shots.push_back({{.exposure = exposure}, labels, labels});
    const FrameOutputs color{.display = wanted.display, .linear = wanted.linear};
    const float gradient_scale = std::max(1 / std::sqrt(float(samples)), 0.5f);
    const std::vector<dvec2> offsets = sample_pattern(samples);
    for (uint index = 0; index < samples; ++index) {
        shots.push_back(
            {{offsets[index], gradient_scale, exposure}, color, index + 1 == samples ? color : FrameOutputs{}});
    }
    return shots;
}

uint raster_output(const FrameRequest& request, const FrameOutputs& drawn) {
    if (!has_color(drawn) && !drawn.normal && !drawn.ids) return output_depth;
    if (request.settings.debug.view == DebugView::overdraw && has_color(drawn)) return output_overdraw;
    return request.still ? output_stable_visibility : output_visibility;
}

void add_timings(FrameReport& report, const gpu::GraphReport& shot) {
    for (const auto& [name, stage, gpu_ms] : shot.passes) {
        auto pass = std::ranges::find(report.passes, name, &PassTiming::name);
        if (pass == report.passes.end()) pass = report.passes.insert(pass, {name, stage});
        pass->gpu_ms += gpu_ms;
        report.gpu_ms += gpu_ms;
    }
    report.dispatches = shot.dispatches;
}

}  // namespace

struct Renderer::State {
    State(gpu::Device& device, const RendererOptions& options)
        : paranoid(options.paranoid),
          pool(device),
          scene(device),
          lighting(device),
          capacities{.first = options.first_queue_capacity} {}

    /// False if a queue overflowed.
    bool take(const FrameRequest& request, const Shot& shot, Film& film, RenderedFrame& result);
    /// Takes all the shots, as often as it takes for the queues to hold them.
    RenderedFrame take_all(const FrameRequest& request, FrameReport blank);

    bool paranoid;
    gpu::FramePool pool;
    GpuScene scene;
    Lighting lighting;
    QueueCapacities capacities;
    VisibilityHistories histories;
};

bool Renderer::State::take(const FrameRequest& request, const Shot& shot, Film& film, RenderedFrame& result) {
    const RenderSettings& settings = request.settings;
    VisibilityHistory& history = histories.of(request.views);
    if (shot.forgets_history) history.pyramid.reset();
    const bool frozen = settings.culling.freeze && !request.still && (history.pyramid || !settings.culling.occlusion);

    gpu::Graph graph(pool, paranoid);
    graph.begin_stage("update");
    const SceneHandles handles = scene.prepare(graph);
    const ViewSet views = upload_views(graph, request.views, history.views, shot.sampling);
    graph.begin_stage("visibility");
    Queues queues(graph, capacities);
    const VisibilityOptions visibility{
        .mode = result.report.raster_mode,
        .output = raster_output(request, shot.drawn),
        .test_bounds = settings.culling.bounds,
        .occlusion = settings.culling.occlusion,
        .error_pixels = settings.lod.error_pixels,
        .frozen_views =
            frozen ? upload_views(graph, history.views, history.views, shot.sampling).table : gpu::Buffer{}};
    const FramePictures pictures =
        declare_frame(graph, queues, {handles, views, settings, visibility, shot.drawn}, history, lighting, film);
    if (shot.drawn.display && !shot.read.display && film.sample_count == 1) graph.keep(pictures.color.display);
    const Readback readback(graph, pictures, shot.read);
    queues.read_back();

    const gpu::GraphReport timings = graph.execute();
    scene.sent();
    if (!frozen) history.views.assign(request.views.begin(), request.views.end());
    const Queues::Outcome outcome = queues.finish();
    if (outcome.overflowed) return false;

    readback.collect(views, result.views);
    add_timings(result.report, timings);
    result.report.triangles_rasterized = outcome.weight;
    result.report.gpu_memory_bytes = std::max(result.report.gpu_memory_bytes, pool.device().memory_bytes());
    if (has_color(shot.drawn)) ++film.samples_taken;
    return true;
}

RenderedFrame Renderer::State::take_all(const FrameRequest& request, FrameReport blank) {
    const std::vector<Shot> shots = plan_shots(request);
    const auto color_shots = uint(std::ranges::count_if(shots, has_color, &Shot::drawn));
    for (;; ++blank.redraws) {
        RenderedFrame result{.report = blank};
        Film film{.sample_count = std::max(color_shots, 1u)};
        const bool whole = std::ranges::all_of(shots, [&](const Shot& shot) {
            if (request.on_progress) request.on_progress(double(&shot - shots.data()) / double(shots.size()));
            return take(request, shot, film, result);
        });
        pool.trim();
        if (whole) return result;
    }
}

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const RendererOptions& options) : device_(std::move(device)) {
    const std::scoped_lock lock(device_->mutex);
    state_ = std::make_unique<State>(*device_, options);
}

Renderer::~Renderer() {
    const std::scoped_lock lock(device_->mutex);
    state_.reset();
}

void Renderer::apply(std::span<const Command> commands) {
    const std::scoped_lock lock(device_->mutex);
    for (const Command& command : commands) {
        state_->scene.apply(command);
        state_->lighting.apply(command);
    }
}

RenderedFrame Renderer::render(const FrameRequest& asked) {
    const std::scoped_lock lock(device_->mutex);
    const auto start = std::chrono::steady_clock::now();
    const double waited_ms = device_->timeline().waited_ms();
    check_views(asked.views);
    FrameRequest request = asked;
    if (request.settings.debug.view != DebugView::none) {
        request.settings.tonemap.tone_operator = ToneOperator::linear;
        request.settings.exposure.scale = 1;
    }

    FrameReport blank{.raster_mode = resolve_raster_mode(request.settings.raster.mode, device_->adapter().info)};
    std::set<WorldId> worlds;
    for (const ViewProxy& view : request.views) {
        if (worlds.insert(view.world).second) blank.triangles_in_scene += state_->scene.triangle_count(view.world);
    }

    RenderedFrame result;
    try {
        result = state_->take_all(request, blank);
    } catch (...) {
        state_->capacities.grown.clear();  // they may be what was too large, for every later frame too
        state_->pool.trim();
        throw;
    }
    state_->capacities.end_frame();
    state_->histories.end_frame();
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    result.report.cpu_ms = elapsed.count() - (device_->timeline().waited_ms() - waited_ms);
    return result;
}

}  // namespace oriel
