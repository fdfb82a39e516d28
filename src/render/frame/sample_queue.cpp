#include "render/frame/sample_queue.h"

#include "render/frame/batch_split.h"

namespace oriel {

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

bool SampleQueue::submit(const GroupPass& pass) {
    if (pass.sample.is_repeated) return repeat(pass);
    in_flight_.emplace_back(state_, request_, std::span(&pass, 1), SubmissionOptions{.blocks = result_.blocks});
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
    prepare_rays(state_, group.views, result_.report);
    state_.light_trees().update(group.views, state_.schedule(false));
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

void prepare_rays(RendererState& state, std::span<const ViewProxy> views, FrameReport& report) {
    for (const gpu::GraphReport& graph : state.rays().update(views)) add_timings(report, graph);
}

}  // namespace oriel
