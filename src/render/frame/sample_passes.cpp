#include "render/frame/sample_passes.h"

#include <algorithm>
#include <cmath>

#include "proxy/post_assets.h"
#include "render/core/sample_pattern.h"
#include "render/host/host_frame.h"
#include "render/host/user_pass.h"
#include "render/light/light_store.h"
#include "render/visibility/visibility_data.h"

namespace oriel {
namespace {

/// TAA keeps textures less sharp than a still does, since it resamples them.
constexpr float taa_gradient_scale = 0.7f;

/// The most views of a pass that takes several samples at once.
constexpr std::size_t most_repeated_views = 256;

/// What the sample passes must give for the group's outputs. A Sensor makes the rest from those.
OutputSet sampled_outputs(const FrameRequest& request, const FrameGroup& group) {
    OutputSet outputs = group.outputs_of(request);
    if (group.settings.noise.enabled && outputs.has_color()) outputs.add(Output::linear);
    if (outputs.looks_forward()) outputs.add(Output::motion);
    outputs.remove(Output::forward_motion);
    outputs.remove(Output::forward_occlusion);
    return outputs;
}

/// A film is already anti-aliased. Only what draws over it from the depth or the GBuffer needs more samples.
uint finishing_samples(const FrameRequest& request, const FrameGroup& group) {
    constexpr uint most = 16;
    const uint traced = path_samples(request, group);
    if (traced == 0) return color_samples(request, group);
    const bool has_materials = group.post != nullptr && !group.post->materials.empty();
    const bool has_passes = group.passes != nullptr && !group.passes->passes.empty();
    return has_materials || has_passes ? std::min(traced, most) : 1;
}

float gradient_scale_for(uint samples) {
    return std::max(1 / std::sqrt(float(samples)), 0.5f);
}

bool exports_depth(const FrameRequest& request, const FrameGroup& group) {
    return group.host_of(request) != nullptr && std::ranges::any_of(group.members, [&](uint member) {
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

uint color_samples(const FrameRequest& request, const FrameGroup& group) {
    const bool stays_on_device = request.outputs.empty() && !group.captures;
    return request.still && !stays_on_device ? group.settings.antialiasing.still_samples() : 1;
}

bool has_vantages(const FrameRequest& request, const FrameGroup& group) {
    const RenderSettings& settings = group.settings;
    return settings.shutter.readout != 0 || group.outputs_of(request).looks_forward() ||
           (settings.blurs() && drawn_outputs(request, group).has_color() && color_samples(request, group) > 1);
}

bool needs_sensor(const FrameRequest& request, const FrameGroup& group) {
    const OutputSet outputs = group.outputs_of(request);
    return outputs.looks_forward() || (group.settings.shutter.readout != 0 && !outputs.empty()) ||
           (group.settings.noise.enabled && outputs.has_color());
}

OutputSet drawn_outputs(const FrameRequest& request, const FrameGroup& group) {
    OutputSet drawn = sampled_outputs(request, group);
    if (group.captures) drawn.add(Output::linear);
    if (drawn.empty() || group.host_of(request) != nullptr) drawn.add(Output::display);
    return drawn;
}

bool is_lit(OutputSet drawn, const RenderSettings& settings) {
    return drawn.has_color() && settings.debug.view == DebugView::none;
}

uint path_samples(const FrameRequest& request, const FrameGroup& group) {
    const uint samples = color_samples(request, group);
    return is_lit(drawn_outputs(request, group), group.settings) && group.settings.lighting.traces_paths(samples)
               ? samples
               : 0;
}

bool traces_shadows(const FrameRequest& request, const FrameGroup& group, LightStore& lights) {
    const ShadowSettings& shadows = group.settings.shadows;
    if (!shadows.enabled || !is_lit(drawn_outputs(request, group), group.settings) || path_samples(request, group) > 0)
        return false;
    if (shadows.method != ShadowMethod::automatic) return shadows.method == ShadowMethod::rays;
    return std::ranges::any_of(group.views, [&](const ViewProxy& view) {
        const WorldLights& own = lights.of(view.lighting());
        return own.has_traced_lamps || (group.suns != SunShadows::maps && !own.casting_suns.empty());
    });
}

std::optional<RayReach> lighting_reach(const FrameRequest& request, const FrameGroup& group, LightStore& lights) {
    if (group.beams != nullptr || caches_light(request, group)) return RayReach::everything;
    if (!traces_shadows(request, group, lights)) return std::nullopt;
    const auto has_lamps = [&](const ViewProxy& view) { return lights.of(view.lighting()).has_traced_lamps; };
    return group.maps_suns() && std::ranges::none_of(group.views, has_lamps) ? RayReach::props : RayReach::everything;
}

bool caches_light(const FrameRequest& request, const FrameGroup& group) {
    return is_lit(drawn_outputs(request, group), group.settings) &&
           group.settings.lighting.caches_light(color_samples(request, group));
}

std::vector<SamplePass> plan_path_passes(const FrameRequest& request, const FrameGroup& group, uint most_paths) {
    const uint samples = path_samples(request, group);
    // Every second offset comes first, so that each half of the samples covers the whole pixel.
    const std::vector<dvec2> pattern = sample_pattern(samples);
    std::vector<dvec2> offsets;
    for (uint start = 0; start < 2; ++start) {
        for (uint index = start; index < samples; index += 2) offsets.push_back(pattern[index]);
    }
    uvec2 largest(0);
    for (const ViewProxy& view : group.views) largest = glm::max(largest, view.size);
    const std::size_t fitting = most_paths / (std::size_t{largest.x} * largest.y * group.views.size());
    const std::size_t most = group.settings.blurs() ? 1 : most_repeated_views / group.views.size();
    const auto at_once = uint(std::max<std::size_t>(std::min(fitting, most), 1));
    std::vector<SamplePass> passes;
    for (uint first = 0; first < samples; first += at_once) {
        passes.push_back(
            {.sampling = {.gradient_scale = gradient_scale_for(samples), .exposure = group.settings.exposure.scale},
             .drawn = {Output::linear},
             .traced_offsets = {offsets.begin() + first, offsets.begin() + std::min(first + at_once, samples)},
             .first_traced = first,
             .vantage = vantage_of_sample(group.settings, first, samples)});
    }
    return passes;
}

// Labels and picks come from the pixel's centre, so a supersampled still or a frame with TAA takes one more sample pass
// for them.
std::vector<SamplePass> plan_sample_passes(const FrameRequest& request, const FrameGroup& group) {
    const OutputSet wanted = sampled_outputs(request, group);
    const float exposure = group.settings.exposure.scale;
    const bool picks = std::ranges::any_of(group.extras, [](const ViewExtras* view) { return !view->picks.empty(); });
    const OutputSet drawn = drawn_outputs(request, group);
    const bool stays_on_device = wanted.empty() && !group.captures;

    const SamplePass whole{{.exposure = exposure}, drawn, wanted, picks};
    if (!request.still && drawn.has_color() && group.settings.antialiasing.mode == AntialiasingMode::taa) {
        return jittered_passes(whole, exports_depth(request, group));
    }
    const uint samples = finishing_samples(request, group);
    const bool counts_overdraw = request.still && group.settings.debug.view == DebugView::overdraw;
    if (stays_on_device || !drawn.has_color() || (samples <= 1 && !counts_overdraw)) return {whole};

    std::vector<SamplePass> passes;
    // Overdraw shows what occlusion culling saves, so its pyramid must not come from some other frame.
    if (counts_overdraw) passes.push_back({.drawn = {Output::depth}, .forgets_history = true});
    const OutputSet labels = wanted.labels();
    if (!labels.empty() || picks) passes.push_back({{.exposure = exposure}, labels, labels, picks});
    const std::vector<dvec2> offsets = sample_pattern(samples);
    const bool has_film = path_samples(request, group) > 0;
    for (uint number = 0; number < samples; ++number) {
        passes.push_back({.sampling = {offsets[number], gradient_scale_for(samples), exposure},
                          .drawn = drawn.colors(),
                          .vantage = has_film ? Vantage{} : vantage_of_sample(group.settings, number, samples)});
    }
    passes.back().read = wanted.colors();
    // The first sample also draws the shadow maps, and the last writes the pictures.
    if (group.has_only_surfaces && samples > 3 && !has_vantages(request, group)) {
        for (SamplePass& pass : std::span(passes).last(samples - 1).first(samples - 2)) pass.is_repeated = true;
    }
    return passes;
}

uint raster_output(const SamplePass& sample, const FrameGroup& group, bool still, bool labels_water) {
    const bool draws_only_depth = sample.drawn.empty() || sample.drawn == OutputSet{Output::depth};
    if (draws_only_depth && !sample.picks && !group.distorts && !labels_water) return output_depth;
    if (group.settings.debug.view == DebugView::overdraw && sample.drawn.has_color()) return output_overdraw;
    return still || !sample.traced_offsets.empty() ? output_stable_visibility : output_visibility;
}

}  // namespace oriel
