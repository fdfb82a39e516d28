// One render graph: from the sample passes of some groups of views to what the device gives back.
#pragma once

#include "render/core/accumulation.h"
#include "render/frame/renderer_state.h"
#include "render/frame/sample_passes.h"
#include "render/host/host_frame.h"
#include "render/output/object_extents.h"
#include "render/output/picks.h"
#include "render/output/readback.h"
#include "render/output/sensor.h"
#include "render/path/film.h"
#include "render/worlds/aim_views.h"

namespace oriel {

/// One sample pass over one group, and where it keeps its sums and its shadow maps.
struct GroupPass {
    const FrameGroup& group;
    const SamplePass& sample;
    Accumulation& accumulation;
    ShadowAtlas& shadow_atlas;
    Film* film = nullptr;      // set if the group's light is path traced
    Sensor* sensor = nullptr;  // if set, it keeps what the pass would bring back
    Band band;
};

struct SubmissionOptions {
    BatchBlocks blocks;
    const AddressTable* addresses = nullptr;  // of the arrays to write, in place of blocks
    const DeviceCameras* cameras = nullptr;   // in place of those of the views
    /// If set, the submission can be repeated for as long as this pool, which lends its memory, is not trimmed.
    gpu::FramePool* replay_pool = nullptr;
    /// Set only for the main graph of a real-time frame. True if that is drawn again when a queue overflows.
    std::optional<bool> is_checked;
};

/// Sample passes that have been submitted together. It refers to nothing of their request.
class Submission {
public:
    Submission(RendererState& state, const FrameRequest& request, std::span<const GroupPass> passes,
               const SubmissionOptions& options = {});

    /// Submits the same commands again. It must have been collected.
    void repeat() { flight_ = replay_->submit(); }
    /// The same for another sample, which differs from the first only in its views.
    void repeat_for(RendererState& state, const GroupPass& pass);
    bool can_repeat() const { return replay_ && replay_->is_current(); }

    /// Waits for the device, lets the queues grow, and adds the pictures and the costs. False if a queue overflowed.
    bool collect(RendererState& state, RenderedFrame& result);
    /// Only waits, and says the same sooner.
    bool is_whole(RendererState& state) const;

    /// For the host's images.
    std::vector<HostPicture> host_pictures;

private:
    /// What is read back of one GroupPass.
    struct PassResults {
        std::vector<uint> places;
        QueueCounts counts;
        ObjectExtents objects;
        Readback readback;
        Picks picks;
        std::vector<QueueCounts> more_counts;  // of shadow maps, and of the entities that the host's passes choose
        uint shadow_maps = 0;
        gpu::Download exposures;  // of a still, if it was metered
        uint faces = 1;           // the exposures that each picture has
    };

    DenseArrays arrays_for(gpu::Graph& graph, OutputSet read, const SubmissionOptions& options) const;
    void declare_scan(gpu::Graph& graph, RendererState& state, const SceneHandles& scene, const GroupPass& pass,
                      const SubmissionOptions& options);
    void declare_read_out(gpu::Graph& graph, RendererState& state, const SceneHandles& scene,
                          const FrameRequest& request, const GroupPass& pass, const SubmissionOptions& options);
    /// Declares the way back of pictures that need no rasterizer.
    void read_back(gpu::Graph& graph, const GroupPass& pass, const OutputBuffers& outputs,
                   const SubmissionOptions& options);
    void declare(gpu::Graph& graph, RendererState& state, const SceneHandles& scene, const FrameRequest& request,
                 const GroupPass& pass, const SubmissionOptions& options, gpu::Buffer overflow);
    /// `earlier` are the cameras that the depth pyramids were built from, or with `is_for_motion`, that motion is
    /// measured from.
    ViewSet declare_views(gpu::Graph& graph, RendererState& state, const SceneHandles& scene,
                          std::span<const ViewProxy> now, std::span<const ViewProxy> earlier, const Sampling& sampling,
                          bool is_for_motion, const SubmissionOptions& options);

    /// Declared last, so that an overflow in any sample pass holds back all of the host's pictures.
    std::vector<std::function<void()>> exports_;
    bool still_;
    bool rasterizes_;
    bool is_rehearsed_;  // it was not submitted, and gives nothing back
    BatchBlocks blocks_;
    std::vector<PassResults> results_;
    gpu::Download earlier_overflow_;  // see OverflowFlag::Use
    gpu::Flight flight_;
    std::unique_ptr<gpu::Replay> replay_;
    std::span<std::byte> staged_views_;  // which each replay copies to its table
};

}  // namespace oriel
