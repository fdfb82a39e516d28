#include "render/renderer.h"

#include <set>
#include <utility>

#include "base/error.h"
#include "base/process.h"
#include "gpu/stopwatch.h"
#include "render/batch/parts.h"
#include "render/batch/shelf.h"
#include "render/post/taa_data.h"
#include "render/probe_baker.h"
#include "render/take.h"
#include "render/visibility/raster.h"

namespace oriel {

struct StartedFrame {
    RenderedFrame result;
    std::optional<Take> unchecked;  // not yet collected
    gpu::Ticket last_ticket = 0;
};

namespace {

constexpr std::size_t max_occluded_views = 16;  // of a batch

uvec2 picture_size(const FrameRequest& request, std::size_t view) {
    const bool is_distorted = !request.extras.empty() && request.extras[view].distortion;
    return is_distorted ? request.extras[view].distortion->size : request.views[view].size;
}

void lend_blocks(BatchShelf& shelf, const FrameRequest& request, RenderedFrame& result) {
    const uvec2 size = picture_size(request, 0);
    const std::uint64_t pixels = std::uint64_t{size.x} * size.y * request.views.size();
    shelf.begin_batch();
    for (std::size_t output = 0; output < output_flags.size(); ++output) {
        if (!(request.outputs.*output_flags[output])) continue;
        result.blocks[output] = shelf.lend(pixels * output_words[output] * sizeof(uint), request.batch->for_cuda);
    }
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

}  // namespace

struct Renderer::State {
    State(gpu::Device& device, const RendererOptions& options) : lasting(device, options) {}

    RenderedFrame blank_result(const FrameRequest& request, const std::vector<ViewGroup>& groups);
    bool must_check(const FrameRequest& request, const std::vector<ViewGroup>& groups) const;
    void draw_still(const FrameRequest& request, const std::vector<ViewGroup>& groups, RenderedFrame& result);
    /// `on_progress` is told the share of this group that is done.
    void draw_group(const FrameRequest& request, const ViewGroup& group, RenderedFrame& result,
                    const std::function<void(double)>& on_progress);
    void draw_in_parts(const FrameRequest& request, const ViewGroup& group, RenderedFrame& result,
                       const std::function<void(double)>& on_progress);
    void draw_real_time(const FrameRequest& request, const std::vector<ViewGroup>& groups, StartedFrame& frame);
    /// After a failure, the queues may be what was too large, for every later frame too.
    void recover();

    Lasting lasting;
    ProbeBaker probes;
    bool overflowed = false;  // in a frame that was not drawn again
    uint real_time_frames = 0;
    double apply_ms = 0;  // since the last frame
    double counted_submit_ms = lasting.pool.device().timeline().submit_ms(lasting.pool.device().timeline().latest());
};

RenderedFrame Renderer::State::blank_result(const FrameRequest& request, const std::vector<ViewGroup>& groups) {
    RenderedFrame result;
    const RenderSettings& settings = groups.empty() ? request.settings : groups.back().settings;
    result.report.raster_mode = resolve_raster_mode(settings.raster.mode, lasting.pool.device().adapter().info);
    std::set<WorldId> worlds;
    for (const ViewProxy& view : request.views) {
        result.views.push_back({.size = picture_size(request, result.views.size())});
        if (worlds.insert(view.world).second) {
            result.report.triangles_in_scene += lasting.scene.triangle_count(view.world);
        }
    }
    for (const ViewGroup& group : groups) {
        for (const uint member : group.members) result.views[member].exposure = group.settings.exposure.scale;
    }
    return result;
}

bool Renderer::State::must_check(const FrameRequest& request, const std::vector<ViewGroup>& groups) const {
    // A queue that overflowed hid the needs of those after it, so the next frame finds them all at once.
    if (request.checked || overflowed || has_color(request.outputs) || has_labels(request.outputs)) return true;
    for (const ViewGroup& group : groups) {
        for (size_t index = 0; index < group.views.size(); ++index) {
            const ViewProxy* before = lasting.histories.last_shown(group.keys[index]);
            if (before == nullptr || before->size != group.views[index].size) return true;
        }
    }
    return false;
}

void Renderer::State::draw_group(const FrameRequest& request, const ViewGroup& group, RenderedFrame& result,
                                 const std::function<void(double)>& on_progress) {
    const std::vector<Shot> shots = plan_shots(request, group);
    const auto color_shots = uint(std::ranges::count_if(shots, has_color, &Shot::drawn));
    FrameReport before = result.report;
    for (;; ++before.redraws) {
        result.report = before;
        Film film{.sample_count = std::max(color_shots, 1u)};
        const bool whole = std::ranges::all_of(shots, [&](const Shot& shot) {
            on_progress(double(&shot - shots.data()) / double(shots.size()));
            const GroupShot only{group, shot, film};
            Take take(lasting, request, {&only, 1}, result.blocks);
            if (has_color(shot.drawn)) film.noise_index = ++film.samples_taken;
            return take.collect(lasting, result);
        });
        if (whole) break;
        lasting.pool.trim();
    }
    result.report.dispatches += before.dispatches;
    result.report.triangles_rasterized += before.triangles_rasterized;
}

void Renderer::State::draw_in_parts(const FrameRequest& request, const ViewGroup& group, RenderedFrame& result,
                                    const std::function<void(double)>& on_progress) {
    std::size_t at_once = views_at_once(group, request, lasting.pool.device().adapter().info);
    for (std::size_t first = 0; first < group.views.size();) {
        ViewGroup part = part_of(group, first, std::min(at_once, group.views.size() - first));
        // Each view would keep a depth pyramid, which the next batch, from other cameras, has no use for.
        part.settings.culling.occlusion &= group.views.size() <= max_occluded_views;
        if (first > 0) lasting.pool.trim();
        lasting.shadows.vacate();
        try {
            draw_group(request, part, result, [&](double share) {
                on_progress((double(first) + share * double(part.views.size())) / double(group.views.size()));
            });
            first += part.views.size();
        } catch (const TooManyViews&) {
            if (part.views.size() == 1) throw;
            at_once = (part.views.size() + 1) / 2;
            recover();
            lasting.pool.trim();
        }
    }
}

void Renderer::State::draw_still(const FrameRequest& request, const std::vector<ViewGroup>& groups,
                                 RenderedFrame& result) {
    lasting.lighting.skies().begin_frame();
    probes.bake(lasting, request, groups, true, result.report);
    for (size_t index = 0; index < groups.size(); ++index) {
        const auto report = [&](double share) {
            if (request.on_progress) request.on_progress((double(index) + share) / double(groups.size()));
        };
        request.batch ? draw_in_parts(request, groups[index], result, report)
                      : draw_group(request, groups[index], result, report);
    }
    lasting.capacities.end_frame(true);
}

void Renderer::State::draw_real_time(const FrameRequest& request, const std::vector<ViewGroup>& groups,
                                     StartedFrame& frame) {
    Film steady;
    Film jittered{.noise_index = real_time_frames % taa_frames};
    std::vector<std::vector<Shot>> shots;
    std::vector<GroupShot> all;
    shots.reserve(groups.size());
    for (const ViewGroup& group : groups) {
        for (const Shot& shot : shots.emplace_back(plan_shots(request, group))) {
            all.push_back({group, shot, shot.jittered ? jittered : steady});
        }
    }
    lasting.post_histories.begin_frame(groups);
    lasting.lighting.skies().begin_frame();

    const bool checked = must_check(request, groups);
    probes.bake(lasting, request, groups, checked, frame.result.report);
    Take take(lasting, request, all);
    for (FrameReport blank = frame.result.report; checked && !take.collect(lasting, frame.result);) {
        ++blank.redraws;
        frame.result.report = blank;
        lasting.pool.trim();
        take = Take(lasting, request, all);
    }
    if (!groups.empty()) {
        overflowed = false;
        ++real_time_frames;
    }
    for (auto& [key, history] : std::exchange(take.post_histories, {})) {
        lasting.post_histories.remember(key, std::move(history));
    }
    for (const ViewGroup& group : groups) {
        for (size_t index = 0; index < group.views.size(); ++index) {
            lasting.histories.show(group.keys[index], group.views[index]);
        }
    }
    lasting.capacities.end_frame(checked);
    if (request.host != nullptr) deliver(lasting.pool.device(), *request.host, take.host_pictures);
    take.host_pictures.clear();
    if (!checked) frame.unchecked = std::move(take);
}

void Renderer::State::recover() {
    lasting.capacities.grown.clear();
    lasting.shadows.clear();
    lasting.lighting.skies().clear();
    lasting.pool.trim();
    overflowed = true;
}

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const RendererOptions& options)
    : device_(std::move(device)), shelf_(make_shared_in_process<BatchShelf>(device_)) {
    const std::scoped_lock lock(device_->mutex);
    state_ = std::make_unique<State>(*device_, options);
}

Renderer::~Renderer() {
    const std::scoped_lock lock(device_->mutex);
    state_.reset();
}

void Renderer::apply(std::span<const Command> commands) {
    const std::scoped_lock lock(device_->mutex);
    const CpuTimer timer(device_->timeline(), state_->apply_ms);
    Lasting& lasting = state_->lasting;
    for (const Command& command : commands) {
        lasting.scene.apply(command);
        lasting.lighting.apply(command);
        if (const auto* gone = std::get_if<command::RemoveWorld>(&command)) {
            lasting.histories.forget(gone->world);
            lasting.post_histories.forget(gone->world);
        }
    }
    lasting.lighting.drop_unused_maps();
}

std::shared_ptr<StartedFrame> Renderer::start(const FrameRequest& request) {
    const std::scoped_lock lock(device_->mutex);
    auto frame = std::make_shared<StartedFrame>();
    const CpuTimer timer(device_->timeline(), frame->result.report.cpu_ms);
    Lasting& lasting = state_->lasting;
    if (!request.batch && request.views.size() > max_views) {
        fail("a frame has up to {} views, not {}", max_views, request.views.size());
    }
    check_views(request.views);
    const std::vector<ViewGroup> groups = group_views(request);
    frame->result = state_->blank_result(request, groups);
    frame->result.report.cpu_ms = std::exchange(state_->apply_ms, 0);
    lasting.scene.materials().sweep_captures();
    lasting.post.sweep();
    if (!groups.empty()) lasting.user_buffers.keep_only(groups[0].passes);
    try {
        if (request.still) {
            if (request.batch) lend_blocks(*shelf_, request, frame->result);
            state_->draw_still(request, groups, frame->result);
            for (const std::shared_ptr<BatchBlock>& block : frame->result.blocks) {
                if (block && block->cuda) block->cuda->hand_over();
            }
        } else {
            state_->draw_real_time(request, groups, *frame);
        }
    } catch (...) {
        state_->recover();
        throw;
    }
    lasting.pool.trim();
    lasting.histories.end_frame();
    lasting.shadows.end_frame();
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
        if (frame.unchecked && !frame.unchecked->collect(state_->lasting, frame.result)) {
            report.overflows = 1;
            state_->overflowed = true;
        }
        frame.unchecked.reset();
    } catch (...) {
        state_->recover();
        throw;
    }
    const double total_ms = std::max(timeline.submit_ms(frame.last_ticket), state_->counted_submit_ms);
    report.submit_ms = total_ms - std::exchange(state_->counted_submit_ms, total_ms);
    return std::move(frame.result);
}

RenderedFrame Renderer::render(FrameRequest request) {
    request.checked = true;
    return finish(*start(request));
}

Renderer::Uploads Renderer::uploads() {
    const std::scoped_lock lock(device_->mutex);
    const gpu::Uploader& uploader = state_->lasting.scene.uploader();
    return {uploader.gradual_count(), uploader.gradual_done()};
}

}  // namespace oriel
