#include "render/shots.h"

#include <algorithm>
#include <cmath>

#include "render/sample_pattern.h"
#include "render/visibility/visibility_data.h"

namespace oriel {

bool has_color(const FrameOutputs& outputs) {
    return outputs.display || outputs.linear;
}

bool has_labels(const FrameOutputs& outputs) {
    return outputs.depth || outputs.normal || outputs.ids || outputs.motion;
}

// Labels and picks come from the pixel's centre, so a supersampled still takes one more shot for them.
std::vector<Shot> plan_shots(const FrameRequest& request, const ViewGroup& group) {
    const FrameOutputs& wanted = request.outputs;
    const float exposure = group.settings.exposure.scale;
    const bool picks = std::ranges::any_of(group.extras, [](const ViewExtras* view) { return !view->picks.empty(); });
    FrameOutputs drawn = wanted;
    drawn.linear |= group.captures;
    const bool stays_on_device = !has_color(drawn) && !has_labels(drawn);
    drawn.display |= stays_on_device || request.host != nullptr;

    const uint samples = request.still ? group.settings.antialiasing.samples : 1;
    const bool counts_overdraw = request.still && group.settings.debug.view == DebugView::overdraw;
    if (stays_on_device || !has_color(drawn) || (samples <= 1 && !counts_overdraw)) {
        return {{{.exposure = exposure}, drawn, wanted, picks}};
    }

    std::vector<Shot> shots;
    // Overdraw shows what occlusion culling saves, so its pyramid must not come from some other frame.
    if (counts_overdraw) shots.push_back({.drawn = {.depth = true}, .forgets_history = true});
    FrameOutputs labels = wanted;
    labels.display = labels.linear = false;
    if (has_labels(labels) || picks) shots.push_back({{.exposure = exposure}, labels, labels, picks});
    const float gradient_scale = std::max(1 / std::sqrt(float(samples)), 0.5f);
    for (const dvec2& offset : sample_pattern(samples)) {
        shots.push_back({{offset, gradient_scale, exposure}, {.display = drawn.display, .linear = drawn.linear}});
    }
    shots.back().read = {.display = wanted.display, .linear = wanted.linear};
    return shots;
}

uint raster_output(const Shot& shot, const RenderSettings& settings, bool still) {
    const FrameOutputs& drawn = shot.drawn;
    if (!has_color(drawn) && !drawn.normal && !drawn.ids && !drawn.motion && !shot.picks) return output_depth;
    if (settings.debug.view == DebugView::overdraw && has_color(drawn)) return output_overdraw;
    return still ? output_stable_visibility : output_visibility;
}

}  // namespace oriel
