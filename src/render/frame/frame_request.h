// What a renderer is asked for, and what it gives back.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include "proxy/output_set.h"
#include "proxy/scene_motion.h"
#include "proxy/settings/settings.h"
#include "render/core/view_group.h"
#include "render/output/block.h"
#include "render/output/view_pictures.h"
#include "render/ray/cast_ray_data.h"

namespace oriel {

namespace gpu {
struct GraphReport;
class Preparation;
}  // namespace gpu
struct CudaWork;
struct HostFrame;
struct UpcomingMaterials;

/// Asks for a still's pictures, which have one size, in a block for each output.
struct BatchRequest {
    std::uint64_t working_bytes = 0;  // see BatchOptions
    BatchBlocks blocks;               // an output without one gets one in the host's memory
};

/// How some of a frame's views are drawn.
struct ViewStyle {
    RenderSettings settings;
    std::shared_ptr<const UserPassList> passes;  // may be null
    std::shared_ptr<const PostAssets> post;      // what the settings' files hold; may be null
};

struct FrameRequest {
    std::span<const ViewProxy> views;
    RenderSettings settings;
    OutputSet outputs;  // with none, the display picture is drawn and left on the GPU
    bool still = true;  // supersampled and repeatable; else one sample, as a game would draw it
    std::function<void(double fraction)> on_progress;
    std::span<const ViewExtras> extras;  // none, or one for each view
    std::span<const ViewStyle> styles;   // if there are none, `settings` holds for all views
    const HostFrame* host = nullptr;     // not in a still
    bool checked = false;                // drawn again if a queue overflows, even if nothing is read back
    std::optional<BatchRequest> batch;
    /// If there are any, nothing is drawn. They are traced in the world of the only view, and their hits fill the
    /// batch's blocks of depth, normal and ids.
    std::span<const CastRay> rays;
    const CudaWork* cuda = nullptr;  // set if the batch's blocks are CUDA's
    /// Of a still's worlds, so that its shutter can see other moments. It may be null.
    const SceneMotion* motion = nullptr;
    /// If set, it is called to move replicas along with the worlds.
    std::function<void(const Interval&)> on_interval;
    uint step_number = 0;  // of replicas, so that the noise of each step differs
    /// A real-time frame may then keep earlier settings or shaders, rather than wait for the pipelines of its own.
    bool may_defer = false;
    std::shared_ptr<UpcomingMaterials> upcoming;  // to prepare for later frames; may be null
};

/// The entries of each of a batch's arrays.
inline std::uint64_t count_entries(std::span<const ViewProxy> views, std::span<const ViewExtras> extras,
                                   std::span<const CastRay> rays) {
    if (!rays.empty()) return rays.size();
    const uvec2 size = !extras.empty() && extras[0].distortion ? extras[0].distortion->size : views[0].size;
    return std::uint64_t{size.x} * size.y * (views.size() - std::ranges::count_if(extras, &ViewExtras::is_implied));
}

struct PassTiming {
    std::string name;
    std::string stage;  // update, visibility, surface, light, through, post or output
    double gpu_ms = 0;
};

/// The cost of a frame; of a still, summed over its samples.
struct FrameReport {
    double gpu_ms = 0;
    double cpu_ms = 0;  // in applying, recording and collecting, without the waits for the GPU
    double submit_ms = 0;
    std::uint64_t gpu_memory_bytes = 0;
    std::uint64_t triangles_in_scene = 0;
    std::uint64_t triangles_rasterized = 0;  // in the clusters that passed culling, in one sample
    uint dispatches = 0;                     // and draws, in one sample
    uint shadow_maps_drawn = 0;              // cascades, and faces of point and spot lights, in all samples
    uint redraws = 0;                        // because a queue had to grow
    uint overflows = 0;                      // 1 if a queue was too small and the frame was not drawn again
    uint invalid_poses = 0;                  // see Statistics
    uint refused_values = 0;
    uint pipelines_awaited = 0;
    double pipeline_wait_ms = 0;
    uint deferred_changes = 0;                     // environments and settings
    RasterMode raster_mode = RasterMode::compute;  // the one used
    std::vector<PassTiming> passes;
};

/// Adds the times of a graph's passes.
void add_timings(FrameReport& report, const gpu::GraphReport& graph);

struct RenderedFrame {
    std::vector<ViewPictures> views;
    FrameReport report;
    BatchBlocks blocks;                     // of a batch, whose views hold no pictures
    std::vector<BatchBlocks> group_blocks;  // of a step of replicas, which has no views
};

}  // namespace oriel
