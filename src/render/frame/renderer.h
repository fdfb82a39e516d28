#pragma once

#include "gpu/device_info.h"
#include "proxy/commands.h"
#include "render/frame/frame_request.h"

namespace oriel {

class BlockPool;
struct StartedFrame;
struct StepRequest;

/// Switches that expose faults.
struct RendererOptions {
    bool paranoid = false;          // a full barrier after each pass, no shared memory, poison in transient memory
    uint first_queue_capacity = 0;  // items; 0 is each queue's own
};

/// Holds the GPU's copy of the worlds and draws views of them.
class Renderer {
public:
    explicit Renderer(std::shared_ptr<gpu::Device> device, const RendererOptions& options = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// With `may_defer`, a world keeps its environment until a new one has been prepared in the background.
    void apply(std::span<const Command> commands, bool may_defer = false);

    /// Builds the trees that a frame needs and starts to compile its pipelines, but draws nothing. See Rehearsal.
    gpu::Preparation warm_up(const FrameRequest& request);

    /// Submits a frame. Only stills, frames that are read back or checked, and the first of a view at its size wait for
    /// the device here, to be drawn again if a queue overflows. With no views, it only moves the uploads along.
    std::shared_ptr<StartedFrame> start(const FrameRequest& request);
    /// Waits for a frame. Call it once for each, in order.
    RenderedFrame finish(StartedFrame& frame);
    /// Starts a checked frame and finishes it.
    RenderedFrame render(FrameRequest request);

    /// Updates the replicas of a world, draws them if that is asked for, and waits for the device.
    RenderedFrame step(const StepRequest& request);

    /// Gradual uploads are done in the order in which they were asked for.
    struct Uploads {
        std::uint64_t asked = 0;
        std::uint64_t done = 0;
    };
    Uploads uploads();

private:
    struct Impl;
    std::shared_ptr<gpu::Device> device_;
    std::shared_ptr<BlockPool> block_pool_;
    std::unique_ptr<Impl> impl_;
};

}  // namespace oriel
