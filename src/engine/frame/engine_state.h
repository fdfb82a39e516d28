// The game thread's side of an engine.
#pragma once

#include "engine/assets/loader.h"
#include "engine/custom_passes.h"
#include "engine/frame/pending_frame.h"
#include "engine/frame/post_styles.h"
#include "engine/frame/render_thread.h"
#include "engine/internals.h"

namespace oriel::inline v1 {

struct Engine::State {
    State(std::shared_ptr<gpu::Device> opened, const EngineOptions& options);

    /// Checks the views, and gives an order their cameras and styles. Returns what `choose_detail` does.
    std::vector<ViewStatistics> add_styled_views(FrameOrder& order, std::span<const View> views,
                                                 const Settings& settings);
    /// Gives an order the commands for what has changed in some scenes. The order must then be queued.
    std::vector<RendererSync::SentScene> gather(FrameOrder& order, std::span<const Scene> scenes,
                                                RendererSync::Purpose purpose, scene::StreamingStep* streaming);
    /// Completes an order, which says what kind of frame it is, and queues it.
    PendingFrame queue(FrameOrder order, std::span<const View> views, const Settings& settings, BatchMemory memory);
    PendingFrame submit(FrameOrder order, std::span<const View> views, const Settings& settings,
                        BatchMemory memory = BatchMemory::host);
    Frame render(std::span<const View> views, const Settings& settings, const std::vector<Output>& outputs, bool still);

    /// Throws if CUDA cannot share the device's memory.
    CudaBlockPool& cuda_blocks();

    OwningProcess owner;
    const std::shared_ptr<State*> anchor = std::make_shared<State*>(this);  // for what may outlive the engine
    EngineOptions options;
    std::shared_ptr<gpu::Device> device;
    DeviceInfo info;
    std::unique_ptr<RendererSync> renderer_sync = std::make_unique<RendererSync>();
    std::uint64_t generation = 0;
    // Kept here until a frame is accepted.
    std::vector<std::shared_ptr<std::atomic<bool>>> unsent_preloads;
    std::deque<std::shared_ptr<Completion>> ahead;  // the last `frame_lag` frames
    CustomPasses passes;
    PostStyles post_styles;
    Loader loader;
    std::shared_ptr<CudaBlockPool> cuda_pool;  // outlives the render thread, which must not free CUDA's memory
    RenderThread render_thread;
};

}  // namespace oriel::inline v1
