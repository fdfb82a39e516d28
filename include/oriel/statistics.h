#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oriel::inline v1 {

/// The time of one pass of a frame.
struct PassTime {
    std::string name;   ///< The pass's name, for people to read. Names may change between versions.
    std::string stage;  ///< update, visibility, surface, light, through, post or output.
    double gpu_ms = 0;  ///< The total over all its runs. It is 0 without the setting `debug.time_passes`.
};

/// The exposure and level of detail that were chosen for one view of a still or a batch.
struct ViewStatistics {
    float exposure = 1;           ///< The factor applied to the linear picture before the tone curve.
    float lod_error_pixels = 0;   ///< The largest error that any geometry was allowed; 0 means full detail.
    float mesh_error_pixels = 0;  ///< The largest error that meshes were allowed, without terrain and scatter.
    bool has_alpha = false;       ///< True if the view was drawn without a background.
};

/// What a frame cost. The times of a still are summed over its samples, and its counts are those of one sample.
struct Statistics {
    double gpu_ms = 0;                       ///< The device's time for the whole frame.
    double cpu_ms = 0;                       ///< The sum of `game_ms`, `render_ms` and `submit_ms`.
    std::uint64_t gpu_memory_bytes = 0;      ///< The device memory that the engine holds.
    std::uint64_t triangles_in_scene = 0;    ///< The scene's triangles at full detail.
    std::uint64_t triangles_rasterized = 0;  ///< The triangles of the clusters that passed culling.
    std::uint32_t dispatches = 0;            ///< The number of compute dispatches and draws.
    std::uint32_t redraws = 0;               ///< How often the frame was redrawn because a queue had to grow.
    std::string raster_mode;                 ///< The rasterizer that was used: compute, hardware or hybrid.
    std::vector<PassTime> passes;            ///< The passes, in the order of the frame.
    double game_ms = 0;                      ///< The calling thread's time gathering changes, without waits.
    double render_ms = 0;  ///< The render thread's time applying changes, recording and reading back, without waits.
    double submit_ms = 0;  ///< The submit thread's time in the driver, without waits.
    /// 1 if a GPU queue overflowed and the frame was not redrawn, so that the host got an earlier picture; otherwise 0.
    std::uint32_t overflows = 0;
    std::uint32_t streaming = 0;  ///< Terrain chunks and scatter cells that the views want, but that are not yet drawn.
    std::vector<ViewStatistics> views;  ///< One entry for each view of the request; empty for a real-time frame.
    /// In a step of `Worlds`: the entities and cameras of all worlds whose own pose or scale is not finite.
    std::uint32_t invalid_poses = 0;
    /// In such a step: the values that were skipped since the step before, because they were out of range.
    std::uint32_t refused_values = 0;
    std::uint32_t pipelines_awaited = 0;  ///< The pipelines that were not yet compiled when the frame needed them.
    double pipeline_wait_ms = 0;          ///< How long it waited for those. This is a part of `render_ms`.
    /// The changed entities, environments and settings that the frame does not show yet, since they are being prepared.
    std::uint32_t deferred_changes = 0;

    /// The sum of `gpu_ms` over the passes of one stage.
    double stage_ms(std::string_view stage) const;
};

/// Returns the median of each figure over several frames, except that redraws, overflows and the waits for pipelines
/// are summed. A pass counts as 0 ms in a frame that lacks it, and is left out if most frames lack it.
Statistics median(std::span<const Statistics> frames);

}  // namespace oriel::inline v1
