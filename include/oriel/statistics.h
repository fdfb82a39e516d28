#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oriel::inline v1 {

/// The time of one pass of a frame.
struct PassTime {
    std::string name;   ///< For people; names may change between versions.
    std::string stage;  ///< update, visibility, surface, light, through, post or output.
    double gpu_ms = 0;  ///< Summed if the pass ran more than once; 0 without the setting `debug.time_passes`.
};

/// What was chosen for one view of a still or a batch.
struct ViewStatistics {
    float exposure = 1;           ///< What the linear picture was multiplied by before the tone curve.
    float lod_error_pixels = 0;   ///< The largest error that any geometry was allowed; 0 if all follows its source.
    float mesh_error_pixels = 0;  ///< The same for meshes alone, without terrain and scatter.
    bool has_alpha = false;       ///< As in `Pictures`.
};

/// What a frame cost. The times of a still are summed over its samples, and its counts are those of one sample.
struct Statistics {
    double gpu_ms = 0;                       ///< The whole frame on the device.
    double cpu_ms = 0;                       ///< The sum of `game_ms`, `render_ms` and `submit_ms`.
    std::uint64_t gpu_memory_bytes = 0;      ///< Held by the engine.
    std::uint64_t triangles_in_scene = 0;    ///< At full detail.
    std::uint64_t triangles_rasterized = 0;  ///< In the clusters that passed culling.
    std::uint32_t dispatches = 0;            ///< Compute dispatches and draws.
    std::uint32_t redraws = 0;               ///< Times that the frame was drawn again, because a queue had to grow.
    std::string raster_mode;                 ///< The one used: compute, hardware or hybrid.
    std::vector<PassTime> passes;            ///< In the order of the frame.
    double game_ms = 0;    ///< On the calling thread, gathering changes. None of the three counts waits.
    double render_ms = 0;  ///< On the render thread, applying changes, recording and reading back.
    double submit_ms = 0;  ///< On the submit thread, in the driver.
    /// 1 if a queue was too small in a submitted frame that was not drawn again, so that it may lack some geometry.
    std::uint32_t overflows = 0;
    std::uint32_t streaming = 0;  ///< Terrain chunks and scatter cells that the views want, but that are not yet drawn.
    std::vector<ViewStatistics> views;  ///< In the order of the request; empty for a real-time frame.

    /// The sum over the passes of one stage.
    double stage_ms(std::string_view stage) const;
};

/// The median of each figure over some frames, but the total of their redraws and overflows. A pass counts as 0 ms in a
/// frame that lacks it, and is left out if most do.
Statistics median(std::span<const Statistics> frames);

}  // namespace oriel::inline v1
