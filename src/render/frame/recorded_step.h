#pragma once

#include "render/frame/replicas.h"
#include "render/frame/submission.h"

namespace oriel {

/// A step of some replicas that is recorded once and submitted again and again, with no work on the host for any
/// replica or view. It serves the steps in which no pass needs to know a camera or a light on the host.
class RecordedStep {
public:
    RecordedStep(gpu::Device& device, const ReplicaPlan& plan);

    /// Declares the uploads that have the next step write these arrays, of which each group has a set.
    void point_at(gpu::Graph& graph, std::span<const PerOutput<gpu::SharedBuffer>> arrays);

    /// True if what has been recorded still draws this step.
    bool is_current(RendererState& renderer, const StepRequest& request) const;
    /// Records the step, and submits it.
    void record(RendererState& renderer, Replicas& replicas, const StepRequest& request);
    /// Submits it again.
    void repeat();

    /// Has the next recording draw half as many views at once. False if it cannot.
    bool split_further();

    /// Waits for the device. False if a queue overflowed.
    bool is_whole(RendererState& renderer) const;
    /// Returns the cost of the last submission, and lets the queues grow. Call it once for each.
    FrameReport collect(RendererState& renderer);

private:
    void record_group(RendererState& renderer, const Replicas& replicas, const StepRequest& request, std::size_t group);

    /// Among them are the maps of the first suns that all replicas share. A small step has none, as they would not pay.
    void update_shortcuts(RendererState& renderer, const Replicas& replicas, const StepRequest& request,
                          const ViewProxy& view);

    /// What a recording was made from.
    struct Source {
        std::shared_ptr<const ReplicaLayout> layout;
        std::uint64_t epoch = 0;
        std::uint64_t ray_revision = 0;
        uint queue_shrinkings = 0;

        bool operator==(const Source&) const = default;
    };
    static Source source_of(RendererState& renderer, const StepRequest& request);

    gpu::FramePool pool_;                  // is trimmed only when all has been recorded anew
    std::vector<AddressTable> addresses_;  // for each group
    std::size_t most_views_ = max_views;   // of a part
    std::size_t largest_part_ = 0;

    ShadowShortcuts shortcuts_;
    Source shortcuts_source_;  // only its layout and its rays
    std::optional<Source> source_;
    std::unique_ptr<gpu::Replay> placement_;
    gpu::Flight placement_flight_;
    gpu::Download counts_;
    std::vector<Submission> submissions_;
};

}  // namespace oriel
