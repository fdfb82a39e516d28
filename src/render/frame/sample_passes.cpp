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

bool exports_depth(const FrameRequest& request, const FrameGroup& group) {
    return request.host != nullptr && std::ranges::any_of(group.members, [&](uint member) {
               return request.host->targets[member].depth.image != VK_NULL_HANDLE;
           });
}

/// Splits a real-time frame's one sample pass in two, for TAA.
std::vector<SamplePass> jittered_passes(const SamplePass& whole, bool exports_depth) {
    std::vector<SamplePass> passes;
    OutputSet labels = whole.drawn.labels();
    if (exports_depth) labels.add(Output::ids);  // the host's depth is read from whole visibility words
    if (!labels.empty() || whole.picks) {
        passes.push_back({whole.sampling, labels, whole.read.labels(), whole.picks});
        passes.back().only_labels = true;
    }
    passes.push_back({.sampling = {.gradient_scale = taa_gradient_scale, .exposure = whole.sampling.exposure},
                      .drawn = whole.drawn.colors(),
                      .read = whole.read.colors(),
                      .jittered = true});
    return passes;
}

}  // namespace

// Labels and picks come from the pixel's centre, so a supersampled still or a frame with TAA takes one more sample pass
// for them.
std::vector<SamplePass> plan_sample_passes(const FrameRequest& request, const FrameGroup& group) {
    const OutputSet wanted = request.outputs;
    const float exposure = group.settings.exposure.scale;
    const bool picks = std::ranges::any_of(group.extras, [](const ViewExtras* view) { return !view->picks.empty(); });
    OutputSet drawn = wanted;
    if (group.captures) drawn.add(Output::linear);
    const bool stays_on_device = drawn.empty();
    if (stays_on_device || request.host != nullptr) drawn.add(Output::display);

    const SamplePass whole{{.exposure = exposure}, drawn, wanted, picks};
    if (!request.still && drawn.has_color() && group.settings.antialiasing.mode == AntialiasingMode::taa) {
        return jittered_passes(whole, exports_depth(request, group));
    }
    const uint samples = request.still ? sample_count(group.settings.antialiasing) : 1;
    const bool counts_overdraw = request.still && group.settings.debug.view == DebugView::overdraw;
    if (stays_on_device || !drawn.has_color() || (samples <= 1 && !counts_overdraw)) return {whole};

    std::vector<SamplePass> passes;
    // Overdraw shows what occlusion culling saves, so its pyramid must not come from some other frame.
    if (counts_overdraw) passes.push_back({.drawn = {Output::depth}, .forgets_history = true});
    const OutputSet labels = wanted.labels();
    if (!labels.empty() || picks) passes.push_back({{.exposure = exposure}, labels, labels, picks});
    const float gradient_scale = std::max(1 / std::sqrt(float(samples)), 0.5f);
    for (const dvec2& offset : sample_pattern(samples)) {
        passes.push_back({{offset, gradient_scale, exposure}, drawn.colors()});
    }
    passes.back().read = wanted.colors();
    return passes;
}

uint raster_output(const SamplePass& sample, const FrameGroup& group, bool still, bool labels_water) {
    const bool draws_only_depth = sample.drawn.empty() || sample.drawn == OutputSet{Output::depth};
    if (draws_only_depth && !sample.picks && !group.distorts && !labels_water) return output_depth;
    if (group.settings.debug.view == DebugView::overdraw && sample.drawn.has_color()) return output_overdraw;
    return still ? output_stable_visibility : output_visibility;
}

}  // namespace oriel
