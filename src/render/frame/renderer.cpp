#include "render/frame/renderer.h"

#include <set>
#include <utility>

#include "base/error.h"
#include "base/process.h"
#include "gpu/pipelines.h"
#include "gpu/stopwatch.h"
#include "render/frame/batch_split.h"
#include "render/frame/deferred_changes.h"
#include "render/frame/particle_step.h"
#include "render/frame/probe_baker.h"
#include "render/frame/ray_request.h"
#include "render/frame/replica_renderer.h"
#include "render/frame/sample_queue.h"
#include "render/frame/still.h"
#include "render/host/export.h"
#include "render/output/block_pool.h"
#include "render/output/cuda_block_pool.h"
#include "render/paint/texture_painter.h"
#include "render/post/taa_data.h"
#include "render/visibility/raster.h"

namespace oriel {

struct StartedFrame {
    RenderedFrame result;
    std::optional<Submission> unchecked;  // not yet collected
    std::vector<gpu::Flight> earlier;     // the graphs that were submitted ahead of it
    gpu::Ticket last_ticket = 0;
};

namespace {

constexpr std::size_t max_occluded_views = 16;  // of a batch

uvec2 picture_size(const FrameRequest& request, std::size_t view) {
    const bool is_distorted = !request.extras.empty() && request.extras[view].distortion;
    return is_distorted ? request.extras[view].distortion->size : request.views[view].size;
}

/// Adds its own lifetime to a sum, without the waits for the device.
class CpuTimer {
public:
    CpuTimer(const gpu::Timeline& timeline, double& sum_ms)
        : timeline_(timeline), sum_ms_(sum_ms), waited_ms_(timeline.waited_ms()) {}
    ~CpuTimer() { sum_ms_ += stopwatch_.ms() - (timeline_.waited_ms() - waited_ms_); }
    CpuTimer(const CpuTimer&) = delete;
    CpuTimer& operator=(const CpuTimer&) = delete;

private:
    const gpu::Timeline& timeline_;
    double& sum_ms_;
    double waited_ms_;
    gpu::Stopwatch stopwatch_;
};

void add_pipeline_waits(gpu::Device& device, FrameReport& report) {
    const gpu::Pipelines::Waits waits = device.pipelines().take_waits();
    report.pipelines_awaited = waits.count;
    report.pipeline_wait_ms = waits.ms;
}

}  // namespace

struct Renderer::Impl {
    Impl(gpu::Device& device, const RendererOptions& options, BlockPool& blocks)
        : state(device, options), blocks(blocks) {}

    void start(const FrameRequest& request, StartedFrame& frame);
    /// Starts a frame that has views, after setting the compilers to work on what it or later frames will need.
    void prepare_and_start(FrameRequest request, StartedFrame& frame);
    gpu::Preparation rehearse(FrameRequest request, const Rehearsal::Options& options);
    /// Bakes the probes that a frame would, and changes no history.
    void bake_probes(const FrameRequest& request);
    /// Sets the compilers to work on all the graphs of a first still, so that it need not wait for them graph by graph.
    void anticipate(const FrameRequest& request);
    /// Returns the time spent submitting up to a ticket that no earlier report has counted.
    double take_submit_ms(gpu::Ticket ticket) {
        const double total_ms = std::max(state.pool.device().timeline().submit_ms(ticket), counted_submit_ms);
        return total_ms - std::exchange(counted_submit_ms, total_ms);
    }

    TexturePainter& painter() { return state.caches.get<TexturePainter>(state.pool, state.schedule(true)); }
    RenderedFrame blank_result(const FrameRequest& request, const std::vector<FrameGroup>& groups);
    bool must_check(const FrameRequest& request, const std::vector<FrameGroup>& groups);
    void draw_still(const FrameRequest& request, const std::vector<FrameGroup>& groups, RenderedFrame& result);
    /// `on_progress` is told the share of this group that is done.
    void draw_in_parts(const FrameRequest& request, const FrameGroup& group, RenderedFrame& result,
                       const std::function<void(double)>& on_progress);
    void draw_real_time(const FrameRequest& request, const std::vector<FrameGroup>& groups, StartedFrame& frame);
    /// Makes the renderer usable again after a frame has failed.
    void recover();

    RendererState state;
    BlockPool& blocks;
    ProbeBaker probes;
    SettingsChanges& settings_changes = state.caches.get<SettingsChanges>();
    MaterialChanges material_changes{state.scene};
    bool has_drawn = false;
    bool overflowed = false;  // in a frame that was not drawn again
    uint real_time_frames = 0;
    double apply_ms = 0;  // since the last frame
    double counted_submit_ms = state.pool.device().timeline().submit_ms(state.pool.device().timeline().latest());
};

RenderedFrame Renderer::Impl::blank_result(const FrameRequest& request, const std::vector<FrameGroup>& groups) {
    RenderedFrame result;
    const RenderSettings& settings = groups.empty() ? request.settings : groups.back().settings;
    result.report.raster_mode = resolve_raster_mode(settings.raster.mode, state.pool.device().adapter().info);
    std::set<WorldId> worlds;
    for (const ViewProxy& view : request.views) {
        const uvec2 size = picture_size(request, result.views.size());
        result.views.emplace_back().size = {size.x, size.y};
        if (worlds.insert(view.world).second) {
            result.report.triangles_in_scene += state.scene.triangle_count(view.world);
        }
    }
    for (const FrameGroup& group : groups) {
        for (const uint member : group.members) result.views[member].exposure = group.settings.exposure.scale;
    }
    return result;
}

bool Renderer::Impl::must_check(const FrameRequest& request, const std::vector<FrameGroup>& groups) {
    // A queue that overflowed hid the needs of those after it, so the next frame finds them all at once.
    if (request.checked || overflowed || !request.outputs.empty()) return true;
    for (const FrameGroup& group : groups) {
        for (size_t index = 0; index < group.views.size(); ++index) {
            const auto* before = state.history_of(group).before<ShownCamera>(index);
            if (before == nullptr || before->view.size != group.views[index].size) return true;
            if (group.host_of(request) != nullptr &&
                !can_repeat_pictures(state.history_of(group), uint(index), before->view.size,
                                     request.host->targets[group.members[index]]))
                return true;
        }
    }
    return false;
}

void Renderer::Impl::draw_in_parts(const FrameRequest& request, const FrameGroup& group, RenderedFrame& result,
                                   const std::function<void(double)>& on_progress) {
    std::size_t at_once = views_at_once(group, request, state.scene, state.pool.device().adapter().info);
    for (std::size_t first = 0; first < group.views.size();) {
        FrameGroup part = part_of(group, first, std::min(at_once, group.views.size() - first));
        // Each view would keep a depth pyramid, which the next batch, from other cameras, has no use for.
        part.settings.culling.occlusion &= group.views.size() <= max_occluded_views;
        if (first > 0) state.pool.trim();
        state.caches.get<ShadowAtlas>().vacate();
        try {
            draw_still_group(state, request, part, result, [&](double share) {
                on_progress((double(first) + share * double(part.views.size())) / double(group.views.size()));
            });
            first += part.views.size();
        } catch (const TooManyViews&) {
            if (part.views.size() == part.faces) throw;
            at_once = (part.views.size() / part.faces + 1) / 2 * part.faces;
            recover();
            state.pool.trim();
        }
    }
}

void Renderer::Impl::draw_still(const FrameRequest& request, const std::vector<FrameGroup>& groups,
                                RenderedFrame& result) {
    for (const ViewExtras& view : request.extras) {
        if (!view.is_implied) clear_captures(state, view);
    }
    probes.bake(state, request, groups, true, result.report);
    for (size_t index = 0; index < groups.size(); ++index) {
        const auto report = [&](double share) {
            if (request.on_progress) request.on_progress((double(index) + share) / double(groups.size()));
        };
        request.batch ? draw_in_parts(request, groups[index], result, report)
                      : draw_still_group(state, request, groups[index], result, report);
    }
}

void Renderer::Impl::draw_real_time(const FrameRequest& request, const std::vector<FrameGroup>& groups,
                                    StartedFrame& frame) {
    step_particles(state, request, groups, frame.result.report);
    Accumulation steady;
    Accumulation jittered{.noise_index = real_time_frames % taa_frames};
    std::vector<std::vector<SamplePass>> sample_passes;
    std::vector<std::optional<Film>> films(groups.size());
    std::vector<GroupPass> all;
    sample_passes.reserve(groups.size());
    for (const FrameGroup& group : groups) {
        std::optional<Film>& film = films[sample_passes.size()];
        const std::vector<SamplePass>& own = sample_passes.emplace_back(plan_sample_passes(request, group));
        for (bool whole = false; !whole;) {
            SampleQueue queue(state, request, frame.result);
            whole = queue.trace_paths(group, own.back().jittered ? jittered : steady, film, [](double) {}) &&
                    queue.finish();
        }
        for (const SamplePass& sample_pass : own) {
            all.push_back({group, sample_pass, sample_pass.jittered ? jittered : steady,
                           state.caches.get<ShadowAtlas>(), film ? &*film : nullptr});
        }
    }

    const bool checked = must_check(request, groups);
    probes.bake(state, request, groups, checked, frame.result.report);
    std::ranges::move(prepare_lighting(state, request, groups, frame.result.report), std::back_inserter(frame.earlier));
    const SubmissionOptions options{.is_checked = checked};
    Submission submission(state, request, all, options);
    for (FrameReport blank = frame.result.report; checked && !submission.collect(state, frame.result);) {
        ++blank.redraws;
        frame.result.report = blank;
        state.pool.trim();
        submission = Submission(state, request, all, options);
    }
    if (!groups.empty() && state.rehearsal == nullptr) {
        overflowed = false;
        ++real_time_frames;
    }
    for (const FrameGroup& group : groups) {
        for (size_t index = 0; index < group.views.size(); ++index) {
            state.history_of(group).keep(index, ShownCamera{group.views[index]});
        }
    }
    if (request.host != nullptr && state.rehearsal == nullptr)
        deliver(state.pool.device(), *request.host, submission.host_pictures);
    submission.host_pictures.clear();
    if (!checked) frame.unchecked = std::move(submission);
}

void Renderer::Impl::start(const FrameRequest& request, StartedFrame& frame) {
    if (!request.batch && request.views.size() > max_views) {
        fail("a frame has up to {} views, not {}", max_views, request.views.size());
    }
    check_views(request.views);
    const std::vector<FrameGroup> groups = group_views(request, &state.scene);
    frame.result = blank_result(request, groups);
    ++state.epoch;
    state.scene.materials().sweep_captures();
    std::vector<const ViewGroup*> all_groups;
    all_groups.reserve(groups.size());
    for (const FrameGroup& group : groups) all_groups.push_back(&group);
    state.caches.tell(&Persistent::begin_frame, FrameInfo{all_groups, request.still});
    try {
        if (request.batch) {
            blocks.begin_batch();
            frame.result.blocks = request.batch->blocks;
            blocks.fill(frame.result.blocks, request.outputs,
                        count_entries(request.views, request.extras, request.rays));
        }
        if (!request.rays.empty()) {
            serve_rays(state, request, frame.result);
        } else if (request.still) {
            draw_still(request, groups, frame.result);
        } else {
            draw_real_time(request, groups, frame);
        }
    } catch (...) {
        recover();
        show_interval(state, request, {});
        throw;
    }
    if (state.rehearsal == nullptr) state.pool.trim();
    state.caches.tell(&Persistent::commit, FrameInfo{all_groups, request.still, !frame.unchecked});
}

gpu::Preparation Renderer::Impl::rehearse(FrameRequest request, const Rehearsal::Options& options) {
    if (!request.batch) request.on_progress = nullptr;  // that of a batch only looks whether it is cancelled
    Rehearsal rehearsal(state, options);
    // A real-time frame with a history has other passes than the first.
    for (uint left = request.still ? 1 : 2; left > 0; --left) {
        StartedFrame unused;
        start(request, unused);
    }
    return std::move(rehearsal.preparation);
}

void Renderer::Impl::bake_probes(const FrameRequest& request) {
    if (state.lighting.probes().empty()) return;
    const FrameInfo no_views{.is_still = true, .is_checked = true};
    FrameReport unused;
    state.caches.tell(&Persistent::begin_frame, no_views);
    try {
        probes.bake(state, request, group_views(request, &state.scene), true, unused);
    } catch (...) {
        recover();
        throw;
    }
    state.caches.tell(&Persistent::commit, no_views);
}

void Renderer::Impl::anticipate(const FrameRequest& request) {
    // Probes choose the variants of the lighting shaders, and cannot be baked before their own are compiled.
    const bool is_foreseeable = request.rays.empty() && state.lighting.probes().empty();
    if (is_foreseeable && state.pool.device().pipelines().is_threaded()) rehearse(request, {.builds_bvhs = false});
}

void Renderer::Impl::prepare_and_start(FrameRequest request, StartedFrame& frame) {
    if (!std::exchange(has_drawn, true) && request.still) anticipate(request);
    if (!request.still) {
        const Rehearse rehearse_with = [&](const FrameRequest& coming, std::span<const uint> more_kinds) {
            return rehearse(coming, {.more_kinds = more_kinds});
        };
        request.styles = settings_changes.styles_for(request, rehearse_with);
        material_changes.prepare(request, rehearse_with);
    }
    start(request, frame);
    material_changes.end_frame(request);
    if (request.may_defer)
        frame.result.report.deferred_changes = uint(settings_changes.is_waiting()) + state.environments.count();
}

void Renderer::Impl::recover() {
    ++state.epoch;
    state.caches.tell(&Persistent::discard);
    state.pool.trim();
    overflowed = true;
}

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const RendererOptions& options)
    : device_(std::move(device)), block_pool_(make_shared_in_process<BlockPool>(device_)) {
    const std::scoped_lock lock(device_->mutex);
    impl_ = std::make_unique<Impl>(*device_, options, *block_pool_);
}

Renderer::~Renderer() {
    const std::scoped_lock lock(device_->mutex);
    impl_.reset();
}

void Renderer::apply(std::span<const Command> commands, bool may_defer) {
    const std::scoped_lock lock(device_->mutex);
    const CpuTimer timer(device_->timeline(), impl_->apply_ms);
    RendererState& state = impl_->state;
    state.apply(commands, may_defer);
    for (const Materials::BlankImage& blank : state.scene.materials().take_blank_images())
        impl_->painter().paint(blank);
}

gpu::Preparation Renderer::warm_up(const FrameRequest& request) {
    const std::scoped_lock lock(device_->mutex);
    impl_->bake_probes(request);
    gpu::Preparation preparation = impl_->rehearse(request, {});
    impl_->has_drawn = true;
    device_->pipelines().take_waits();  // which no frame has waited for
    return preparation;
}

std::shared_ptr<StartedFrame> Renderer::start(const FrameRequest& request) {
    const std::scoped_lock lock(device_->mutex);
    auto frame = std::make_shared<StartedFrame>();
    const CpuTimer timer(device_->timeline(), frame->result.report.cpu_ms);
    if (request.cuda != nullptr) {
        request.cuda->acquire();
        request.cuda->await_start();
    }
    frame->earlier = impl_->painter().take_flights();
    request.views.empty() ? impl_->start(request, *frame) : impl_->prepare_and_start(request, *frame);
    add_pipeline_waits(*device_, frame->result.report);
    frame->result.report.cpu_ms = std::exchange(impl_->apply_ms, 0);
    if (request.cuda != nullptr) device_->timeline().wait(request.cuda->release());
    frame->last_ticket = device_->timeline().latest();
    return frame;
}

RenderedFrame Renderer::finish(StartedFrame& frame) {
    const std::scoped_lock lock(device_->mutex);
    gpu::Timeline& timeline = device_->timeline();
    FrameReport& report = frame.result.report;
    try {
        const CpuTimer timer(timeline, report.cpu_ms);
        timeline.wait(frame.last_ticket);
        const uint dispatches = report.dispatches;
        for (gpu::Flight& flight : frame.earlier) add_timings(report, flight.report());
        report.dispatches = dispatches;
        if (frame.unchecked && !frame.unchecked->collect(impl_->state, frame.result)) {
            report.overflows = 1;
            impl_->overflowed = true;
        }
        frame.unchecked.reset();
    } catch (...) {
        impl_->recover();
        throw;
    }
    report.submit_ms = impl_->take_submit_ms(frame.last_ticket);
    return std::move(frame.result);
}

RenderedFrame Renderer::render(FrameRequest request) {
    request.checked = true;
    return finish(*start(request));
}

RenderedFrame Renderer::step(const StepRequest& request) {
    const std::scoped_lock lock(device_->mutex);
    impl_->painter().take_flights();  // which a step does not report
    const auto draw_batch = [&](const FrameRequest& batch) {
        StartedFrame frame;
        impl_->start(batch, frame);
        return frame.result.report;
    };
    RenderedFrame result;
    double cpu_ms = std::exchange(impl_->apply_ms, 0);
    try {
        const CpuTimer timer(device_->timeline(), cpu_ms);
        result = impl_->state.caches.get<ReplicaRenderers>().step(impl_->state, *block_pool_, request, draw_batch);
    } catch (...) {
        impl_->recover();
        throw;
    }
    result.report.cpu_ms += cpu_ms;
    add_pipeline_waits(*device_, result.report);
    result.report.submit_ms = impl_->take_submit_ms(device_->timeline().latest());
    return result;
}

Renderer::Uploads Renderer::uploads() {
    const std::scoped_lock lock(device_->mutex);
    const gpu::Uploader& uploader = impl_->state.scene.uploader();
    return {uploader.gradual_count(), uploader.gradual_done()};
}

}  // namespace oriel
