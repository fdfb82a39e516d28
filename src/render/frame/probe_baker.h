#pragma once

#include <deque>

#include "render/frame/submission.h"

namespace oriel {

/// Bakes reflection probes, through the same passes as any frame.
class ProbeBaker {
public:
    /// Submits the bakes that a frame's views need. For a `checked` frame it waits, and draws again what overflowed a
    /// queue. Otherwise it waits for nothing, and a later call finds such bakes and repeats them.
    void bake(RendererState& state, const FrameRequest& request, std::span<const FrameGroup> groups, bool checked,
              FrameReport& report);

private:
    struct Unchecked {
        Submission submission;
        gpu::Ticket ticket = 0;
        std::shared_ptr<bool> whole;  // as in ProbeBake
    };

    void check_earlier(RendererState& state, bool wait, FrameReport& report);
    void bake_together(RendererState& state, std::span<HeldProbe* const> probes, const RenderSettings& settings,
                       bool checked, uint cut, FrameReport& report);

    std::deque<Unchecked> unchecked_;
    std::uint64_t frame_ = 0;
};

}  // namespace oriel
