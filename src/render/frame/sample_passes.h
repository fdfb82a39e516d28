#pragma once

#include "render/core/views.h"
#include "render/frame/vantage.h"
#include "render/ray/ray_tables.h"

namespace oriel {

class LightStore;

/// One run of the passes over a group of views, which takes one sample in each pixel.
struct SamplePass {
    Sampling sampling;
    OutputSet drawn;
    OutputSet read;  // those that are brought back
    bool picks = false;
    bool forgets_history = false;
    bool only_labels = false;  // true for the labels of a real-time frame whose colour is jittered
    bool jittered = false;     // by TAA
    bool is_repeated = false;  // its passes are those of the next or the last sample, and only its views differ
    /// Set if it only adds paths to a film. Its views are then those of a group, once for each of these samples.
    std::vector<dvec2> traced_offsets;
    uint first_traced = 0;
    bool only_sizes_queues = false;  // it rasterizes those samples, but traces nothing
    Vantage vantage;
    bool reads_sensor = false;  // it draws nothing, and brings back what the passes before have left on the Sensor
    /// Set if the views are the faces of reflection probes. It adds the passes that read their linear picture.
    std::function<void(gpu::Graph&, const ViewSet&, gpu::Buffer)> convolve_probes;
};

/// True if some of the group's sample passes have vantages of their own.
bool has_vantages(const FrameRequest& request, const FrameGroup& group);
/// True if the group's pictures are gathered on a Sensor.
bool needs_sensor(const FrameRequest& request, const FrameGroup& group);

/// The samples that a pixel of the group's colour pictures takes.
uint color_samples(const FrameRequest& request, const FrameGroup& group);

/// The outputs that a group's sample passes draw between them.
OutputSet drawn_outputs(const FrameRequest& request, const FrameGroup& group);

/// True if the pass draws colour, and that is lit rather than a debug view.
bool is_lit(OutputSet drawn, const RenderSettings& settings);
/// True if the group's light is direct or cached, and some of it is shadowed by rays.
bool traces_shadows(const FrameRequest& request, const FrameGroup& group, LightStore& lights);
/// What the trees must hold that the group's beams, shadows and cached light walk; nothing if they walk none.
std::optional<RayReach> lighting_reach(const FrameRequest& request, const FrameGroup& group, LightStore& lights);
/// True if the group's pictures take their bounced light from the irradiance cache.
bool caches_light(const FrameRequest& request, const FrameGroup& group);

/// The samples that a pixel of the group's pictures takes along paths; 0 if their light is direct, or is not drawn.
uint path_samples(const FrameRequest& request, const FrameGroup& group);

/// A real-time frame has one sample pass, or with TAA and labels two. The last has the colour. If the light is path
/// traced, these passes take their colour from the film, and those of `plan_path_passes` come first.
std::vector<SamplePass> plan_sample_passes(const FrameRequest& request, const FrameGroup& group);

/// The passes that trace a group's paths. Each takes as many samples as fit in `most_paths`.
std::vector<SamplePass> plan_path_passes(const FrameRequest& request, const FrameGroup& group, uint most_paths);

/// What the rasterizer must write: see visibility_data.h.
uint raster_output(const SamplePass& sample, const FrameGroup& group, bool still, bool labels_water);

}  // namespace oriel
