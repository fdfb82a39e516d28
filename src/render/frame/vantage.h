// When and from where each sample of a still sees its scene. Samples that are spread over the lens and the exposure
// give depth of field and motion blur, as in Haeberli and Akeley 1990, "The accumulation buffer".
#pragma once

#include "render/frame/view_grouping.h"
#include "render/post/camera_blur.h"

namespace oriel {

struct RendererState;

struct Vantage {
    Interval interval;
    dvec2 on_lens{0};  // metres right and up from its centre

    Vantage later_by(double frames) const { return {{interval.start + frames, interval.end + frames}, on_lens}; }
    bool operator==(const Vantage&) const = default;
};

/// Returns that of one of a picture's samples. Each stands for an equal part of the lens and of the exposure.
Vantage vantage_of_sample(const RenderSettings& settings, uint number, uint count);
/// That part, over which a filter spreads each sample, so that a few samples show no separate copies.
CameraBlur blur_of_sample(const RenderSettings& settings, uint count);

/// Returns a group with its cameras at a vantage.
FrameGroup seen_from(FrameGroup group, const Vantage& vantage);

/// Puts the worlds of a request at the moments of an interval, unless they are there.
void show_interval(RendererState& state, const FrameRequest& request, const Interval& interval);

}  // namespace oriel
