#include "render/frame/sample_queue.h"

#include "render/frame/batch_split.h"
#include "render/frame/particle_step.h"
#include "render/frame/rehearsal.h"

namespace oriel {
namespace {

void prepare_paths(RendererState& state, const FrameGroup& group, FrameReport& report) {
    prepare_rays(state, group.views, report);
    state.light_trees().update(group.views, state.schedule(false));
}

/// True for the passes between a picture's first sample and its last, which all have the same pipelines.
bool is_middle_sample(const GroupPass& pass) {
    if (!pass.sample.traced_offsets.empty()) return pass.sample.first_traced > 0;
    const uint taken = pass.accumulation.samples_taken;
    return pass.sample.drawn.has_color() && taken > 0 && taken + 1 < pass.accumulation.sample_count;
}

}  // namespace

bool SampleQueue::collect_down_to(std::size_t count) {
    bool whole = true;
    for (; in_flight_.size() > (whole ? count : 0); in_flight_.pop_front()) {
        whole &= in_flight_.front().collect(state_, result_);
    }
    return whole;
}

bool SampleQueue::repeat(const GroupPass& pass) {
    if (repeated_) {
        repeated_->repeat_for(state_, pass);
    } else {
        repeated_.emplace(state_, request_, std::span(&pass, 1), SubmissionOptions{.replay_pool = &state_.pool});
    }
    const bool earlier_are_whole = finish();
    return repeated_->collect(state_, result_) && earlier_are_whole;
}

FrameGroup SampleQueue::go_to_vantage(const GroupPass& pass) {
    const Vantage vantage = pass.sample.vantage.later_by(delay_);
    show_interval(state_, request_, vantage.interval);
    FrameGroup group = seen_from(pass.group, vantage);
    if (!pass.sample.drawn.has_color() || std::exchange(lit_vantage_, vantage) == vantage) return group;
    pass.shadow_atlas.outdate();
    step_particles(state_, request_, {&group, 1}, result_.report);
    prepare_lighting(state_, request_, {&group, 1}, result_.report);
    if (!pass.sample.traced_offsets.empty()) prepare_paths(state_, group, result_.report);
    return group;
}

bool SampleQueue::submit(const GroupPass& pass) {
    if (state_.rehearsal != nullptr && is_middle_sample(pass) && std::exchange(has_rehearsed_middle_, true))
        return true;
    if (pass.sample.is_repeated) return repeat(pass);
    std::optional<FrameGroup> moved;
    if (has_vantages(request_, pass.group) && !pass.sample.reads_sensor) moved = go_to_vantage(pass);
    const GroupPass seen{moved ? *moved : pass.group,
                         pass.sample,
                         pass.accumulation,
                         pass.shadow_atlas,
                         pass.film,
                         pass.sensor,
                         pass.band};
    in_flight_.emplace_back(state_, request_, std::span(&seen, 1), SubmissionOptions{.blocks = result_.blocks});
    // A CPU device has no cores to spare for recording, and would only be slower to stop.
    const bool runs_ahead = has_settled_ && !state_.pool.device().adapter().info.is_cpu;
    has_settled_ |= pass.sample.drawn.has_color();
    return collect_down_to(runs_ahead ? 2 : 0);
}

bool SampleQueue::trace_paths(const FrameGroup& group, Accumulation& accumulation, std::optional<Film>& film,
                              const std::function<void(double)>& on_progress) {
    const uint samples = path_samples(request_, group);
    if (samples == 0) return true;
    on_progress(0);
    if (!has_vantages(request_, group)) prepare_paths(state_, group, result_.report);
    film.emplace(group.views, samples);
    const uint most_paths = paths_at_once(request_, samples, state_.pool.device().adapter().info);
    std::vector<SamplePass> passes = plan_path_passes(request_, group, most_paths);
    // A CPU takes many seconds to trace a sample, which an overflow of the rasterizer's queues would waste.
    if (state_.pool.device().adapter().info.is_cpu && passes.size() > 1) {
        passes.insert(passes.begin(), SamplePass(passes.front()))->only_sizes_queues = true;
    }
    return std::ranges::all_of(passes, [&](const SamplePass& sample) {
        if (sample.first_traced > 0) on_progress(double(sample.first_traced) / samples);
        return submit({repeated(group, uint(sample.traced_offsets.size())), sample, accumulation,
                       state_.caches.get<ShadowAtlas>(), &*film});
    });
}

std::vector<gpu::Flight> prepare_lighting(RendererState& state, const FrameRequest& request,
                                          std::span<const FrameGroup> groups, FrameReport& report) {
    std::map<RayReach, std::vector<ViewProxy>> traced;
    std::vector<ViewProxy> cached;
    for (const FrameGroup& group : groups) {
        const bool is_cached = caches_light(request, group);
        if (is_cached) cached.insert(cached.end(), group.views.begin(), group.views.end());
        if (const std::optional<RayReach> reach = lighting_reach(request, group, state.lighting.lights()))
            std::ranges::copy(group.views, std::back_inserter(traced[*reach]));
        // Clouds drift, the atmosphere follows the camera, and a capture is drawn anew, all without a command.
        const bool has_own_sky = group.settings.atmosphere.enabled || group.settings.clouds.enabled;
        const auto clears = [](const ViewExtras* view) { return !view->clears.empty(); };
        if (group.captures || std::ranges::any_of(group.extras, clears) || (is_cached && has_own_sky && !request.still))
            state.irradiance().outdate();
    }
    std::vector<gpu::Flight> flights;
    for (const auto& [reach, views] : traced) {
        if (request.still) {
            prepare_rays(state, views, report, reach);
            continue;
        }
        const std::uint64_t revision = state.rays().revision();
        std::ranges::move(state.rays().update_live(views, reach), std::back_inserter(flights));
        if (state.rays().revision() != revision) state.irradiance().outdate();
    }
    if (!cached.empty()) state.light_trees().update(cached, state.schedule(false), !request.still);
    return flights;
}

void prepare_rays(RendererState& state, std::span<const ViewProxy> views, FrameReport& report, RayReach reach) {
    if (state.rehearsal != nullptr && !state.rehearsal->options.builds_bvhs) {
        state.rays().update({});  // which the light trees need, since it counts the scene's changes
        state.rays().expect(views, reach);
        return;
    }
    for (const gpu::GraphReport& graph : state.rays().update(views, reach)) add_timings(report, graph);
}

}  // namespace oriel
