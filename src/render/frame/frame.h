// The passes that draw one sample of a group of views.
#pragma once

#include <deque>

#include "render/core/accumulation.h"
#include "render/core/view_history.h"
#include "render/frame/view_grouping.h"
#include "render/lighting/lighting.h"
#include "render/particles/emitter_states.h"
#include "render/path/film.h"
#include "render/post/camera_blur.h"
#include "render/post/post_store.h"

namespace oriel {

class CachedLight;

/// One sample of each pixel of each view.
struct Frame {
    const SceneHandles& scene;
    const ViewSet& views;
    const FrameGroup& group;
    const RenderSettings& settings;
    VisibilityOptions visibility;
    OutputSet outputs;
    bool picks = false;
    bool runs_user_passes = true;
    bool labels_water = false;   // if true, the visibility buffer has ids
    bool bakes_probes = false;   // true if the views are the faces of reflection probes
    gpu::Buffer previous_views;  // only for motion: see draw_motion
    gpu::Buffer taa_views;       // likewise, with the cameras of taa_cameras; absent without TAA
    gpu::Buffer shutter_views;   // likewise, for motion blur
    CameraBlur blur;
    const ShadowPlan& shadows;
    Queues* shadow_queues = nullptr;  // null if no shadow map is to be drawn
    const RayTables& rays;            // absent unless shadows are traced
    CachedLight* cached = nullptr;    // set if the light is cached
    Film* film = nullptr;             // set if the light is path traced
    const EmitterStates& emitters;
};

/// What outlives a sample.
struct FrameState {
    gpu::FramePool& pool;
    Lighting& lighting;
    PersistentState& caches;
    PostStore& post;
    GroupHistory history;  // none in a still, and where no colour is drawn
    Accumulation& accumulation;
    gpu::SharedBuffer& pyramids;
    QueueCapacities& capacities;
    std::deque<Queues>& more_queues;  // of whatever is rasterized beside the views' own picture
};

struct FramePictures {
    PerOutput<gpu::Buffer> outputs;  // by pixel_index. The colours exist only with a picture's last sample
    gpu::Buffer exposures;           // an Exposure for each view; absent unless they were metered
    Visibility visible;              // with the solid layers, if labels or picks are drawn
    gpu::Buffer overlay_hits;        // may be absent
    gpu::Buffer water_hits;          // likewise
};

/// True if the exposure is automatic, and shows in one of the frame's pictures.
bool is_metered(const Frame& frame);

/// Calls `note_blurred_surfaces` for the frame's sample.
void note_sample_for_blur(gpu::Graph& graph, const Frame& frame, const Visibility& visible, gpu::Buffer surfaces,
                          bool is_first);

/// Declares every pass. The graph drops those whose pictures are not read.
FramePictures declare_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state);

}  // namespace oriel
