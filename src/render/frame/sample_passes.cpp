#include "render/frame/sample_passes.h"

#include <algorithm>
#include <cmath>

#include "render/core/sample_pattern.h"
#include "render/host/host_frame.h"
#include "render/post/taa_data.h"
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
std::vector<SamplePass> jittered_passes(const SamplePass& whole, bool exports_depth) {
    std::vector<SamplePass> sample_passes;
    FrameOutputs labels = labels_of(whole.drawn);
    labels.ids |= exports_depth;  // which is read from whole visibility words
    if (has_labels(labels) || whole.picks) {
        sample_passes.push_back({whole.sampling, labels, labels_of(whole.read), whole.picks});
        sample_passes.back().only_labels = true;
    }
    sample_passes.push_back({.sampling = {.gradient_scale = taa_gradient_scale, .exposure = whole.sampling.exposure},
                             .drawn = color_of(whole.drawn),
                             .read = color_of(whole.read),
                             .jittered = true});
    return sample_passes;
}

}  // namespace

// Labels and picks come from the pixel's centre, so a supersampled still or a frame with TAA takes one more shot for
// them.
std::vector<SamplePass> plan_sample_passes(const FrameRequest& request, const ViewGroup& group) {
    const FrameOutputs& wanted = request.outputs;
    const float exposure = group.settings.exposure.scale;
    const bool picks = std::ranges::any_of(group.extras, [](const ViewExtras* view) { return !view->picks.empty(); });
    FrameOutputs drawn = wanted;
    drawn.linear |= group.captures;
    const bool stays_on_device = !has_color(drawn) && !has_labels(drawn);
    drawn.display |= stays_on_device || request.host != nullptr;

    const SamplePass whole{{.exposure = exposure}, drawn, wanted, picks};
    if (!request.still && has_color(drawn) && group.settings.antialiasing.mode == AntialiasingMode::taa) {
        return jittered_passes(whole, exports_depth(request, group));
    }
    const uint samples = request.still ? sample_count(group.settings.antialiasing) : 1;
    const bool counts_overdraw = request.still && group.settings.debug.view == DebugView::overdraw;
    if (stays_on_device || !has_color(drawn) || (samples <= 1 && !counts_overdraw)) return {whole};

    std::vector<SamplePass> sample_passes;
    // Overdraw shows what occlusion culling saves, so its pyramid must not come from some other frame.
    if (counts_overdraw) sample_passes.push_back({.drawn = {.depth = true}, .forgets_history = true});
    const FrameOutputs labels = labels_of(wanted);
    if (has_labels(labels) || picks) sample_passes.push_back({{.exposure = exposure}, labels, labels, picks});
    const float gradient_scale = std::max(1 / std::sqrt(float(samples)), 0.5f);
    for (const dvec2& offset : sample_pattern(samples)) {
        sample_passes.push_back({{offset, gradient_scale, exposure}, color_of(drawn)});
    }
    sample_passes.back().read = color_of(wanted);
    return sample_passes;
}

uint raster_output(const SamplePass& sample_pass, const ViewGroup& group, bool still, bool labels_water) {
    const FrameOutputs& drawn = sample_pass.drawn;
    const bool needs_triangles = drawn.normal || drawn.ids || drawn.motion || drawn.classes || sample_pass.picks ||
                                 group.distorts || labels_water;
    if (!has_color(drawn) && !needs_triangles) return output_depth;
    if (group.settings.debug.view == DebugView::overdraw && has_color(drawn)) return output_overdraw;
    return still ? output_stable_visibility : output_visibility;
}

}  // namespace oriel
