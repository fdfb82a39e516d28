#pragma once

#include <deque>

#include "render/frame/submission.h"

namespace oriel {

/// Submits the sample passes of a picture one after another, and collects each only once later ones are on their way.
class SampleQueue {
public:
    /// Every pass sees its scene `delay` frames later than its vantage says.
    SampleQueue(RendererState& state, const FrameRequest& request, RenderedFrame& result, double delay = 0)
        : state_(state), request_(request), result_(result), delay_(delay) {}

    /// False if a queue of an earlier pass has overflowed, so that the picture must be begun again.
    bool submit(const GroupPass& pass);
    /// Traces all the paths of a group into a new film. `on_progress` is told the share that has been begun.
    bool trace_paths(const FrameGroup& group, Accumulation& accumulation, std::optional<Film>& film,
                     const std::function<void(double)>& on_progress);
    /// Waits for all that has been submitted. False if a queue overflowed.
    bool finish() { return collect_down_to(0); }

private:
    bool collect_down_to(std::size_t count);
    bool repeat(const GroupPass& pass);
    /// Returns the pass's group as it is seen from its vantage, after bringing all that its light needs there.
    FrameGroup go_to_vantage(const GroupPass& pass);

    RendererState& state_;
    const FrameRequest& request_;
    RenderedFrame& result_;
    double delay_;
    std::optional<Vantage> lit_vantage_;
    std::deque<Submission> in_flight_;
    std::optional<Submission> repeated_;  // recorded for the first of the passes that are repeated
    bool has_settled_ = false;            // true once a pass with colour has shown that the queues are large enough
    bool has_rehearsed_middle_ = false;
};

/// Brings the trees of a group's worlds up to date, and adds the time to a report.
void prepare_rays(RendererState& state, std::span<const ViewProxy> views, FrameReport& report,
                  RayReach reach = RayReach::everything);
/// The same for all that the traced shadows and the cached light of some groups need. In real time it
/// returns the graphs that it has not waited for.
std::vector<gpu::Flight> prepare_lighting(RendererState& state, const FrameRequest& request,
                                          std::span<const FrameGroup> groups, FrameReport& report);

}  // namespace oriel
