#include "render/shots.h"

#include <algorithm>
#include <cmath>

#include "render/host/host_frame.h"
#include "render/post/taa_data.h"
#include "render/sample_pattern.h"
#include "render/visibility/visibility_data.h"

namespace oriel {
namespace {

/// TAA keeps textures less sharp than a still does, since it resamples them.
constexpr float taa_gradient_scale = 0.7f;

uint sample_count(const AntialiasingSettings& settings) {
    return settings.samples == 1 && settings.mode == AntialiasingMode::taa ? taa_frames : settings.samples;
}

bool exports_depth(const FrameRequest& request, const ViewGroup& group) {
    return request.host != nullptr && std::ranges::any_of(group.members, [&](uint member) {
               return request.host->targets[member].depth.image != VK_NULL_HANDLE;
           });
}

FrameOutputs labels_of(FrameOutputs outputs) {
    outputs.display = outputs.linear = false;
    return outputs;
}

FrameOutputs color_of(const FrameOutputs& outputs) {
    return {.display = outputs.display, .linear = outputs.linear};
}

/// Splits a real-time frame's one shot.
std::vector<Shot> jittered_shots(const Shot& whole, bool exports_depth) {
    std::vector<Shot> shots;
    FrameOutputs labels = labels_of(whole.drawn);
    labels.ids |= exports_depth;  // which is read from whole visibility words
    if (has_labels(labels) || whole.picks) {
        shots.push_back({whole.sampling, labels, labels_of(whole.read), whole.picks});
        shots.back().only_labels = true;
    }
    shots.push_back({.sampling = {.gradient_scale = taa_gradient_scale, .exposure = whole.sampling.exposure},
                     .drawn = color_of(whole.drawn),
                     .read = color_of(whole.read),
                     .jittered = true});
    return shots;
}

}  // namespace

// Labels and picks come from the pixel's centre, so a supersampled still or a frame with TAA takes one more shot for
// them.
std::vector<Shot> plan_shots(const FrameRequest& request, const ViewGroup& group) {
    const FrameOutputs& wanted = request.outputs;
    const float exposure = group.settings.exposure.scale;
    const bool picks = std::ranges::any_of(group.extras, [](const ViewExtras* view) { return !view->picks.empty(); });
    FrameOutputs drawn = wanted;
    drawn.linear |= group.captures;
    const bool stays_on_device = !has_color(drawn) && !has_labels(drawn);
    drawn.display |= stays_on_device || request.host != nullptr;

    const Shot whole{{.exposure = exposure}, drawn, wanted, picks};
    if (!request.still && has_color(drawn) && group.settings.antialiasing.mode == AntialiasingMode::taa) {
        return jittered_shots(whole, exports_depth(request, group));
    }
    const uint samples = request.still ? sample_count(group.settings.antialiasing) : 1;
    const bool counts_overdraw = request.still && group.settings.debug.view == DebugView::overdraw;
    if (stays_on_device || !has_color(drawn) || (samples <= 1 && !counts_overdraw)) return {whole};

    std::vector<Shot> shots;
    // Overdraw shows what occlusion culling saves, so its pyramid must not come from some other frame.
    if (counts_overdraw) shots.push_back({.drawn = {.depth = true}, .forgets_history = true});
    const FrameOutputs labels = labels_of(wanted);
    if (has_labels(labels) || picks) shots.push_back({{.exposure = exposure}, labels, labels, picks});
    const float gradient_scale = std::max(1 / std::sqrt(float(samples)), 0.5f);
    for (const dvec2& offset : sample_pattern(samples)) {
        shots.push_back({{offset, gradient_scale, exposure}, color_of(drawn)});
    }
    shots.back().read = color_of(wanted);
    return shots;
}

uint raster_output(const Shot& shot, const ViewGroup& group, bool still, bool labels_water) {
    const FrameOutputs& drawn = shot.drawn;
    const bool needs_triangles =
        drawn.normal || drawn.ids || drawn.motion || drawn.classes || shot.picks || group.distorts || labels_water;
    if (!has_color(drawn) && !needs_triangles) return output_depth;
    if (group.settings.debug.view == DebugView::overdraw && has_color(drawn)) return output_overdraw;
    return still ? output_stable_visibility : output_visibility;
}

}  // namespace oriel
