#pragma once

#include "engine/frame/completion.h"
#include "engine/frame/frame_order.h"

namespace oriel::inline v1 {

/// The command queue, and the thread that serves it and alone touches the renderer. The public functions are for the
/// game thread.
class RenderThread {
public:
    RenderThread(std::shared_ptr<gpu::Device> device, bool threaded, const RendererOptions& options = {});
    /// Finishes all that was queued.
    ~RenderThread();
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;

    /// Throws the first error that no caller has been told of, or that the device is lost.
    void throw_errors();
    /// Throws if it is called from one of this thread's own commands or callbacks.
    void refuse_from_commands() const { CommandScope::refuse(*mailbox_); }

    std::shared_ptr<Completion> draw(FrameOrder order);
    void run(std::function<void()> command);
    std::shared_ptr<Completion> fence();

    /// A number that goes up when commands fail to apply. The renderer is then dropped, since it may hold half a scene,
    /// and the frames of earlier generations fail. A new RendererSync must then send everything again.
    std::uint64_t generation() const { return generation_; }

private:
    /// A frame or a fence that waits for the device.
    struct InFlight {
        std::shared_ptr<Completion> completion;
        gpu::Ticket ticket = 0;
        std::shared_ptr<StartedFrame> frame;  // null for a fence, or a frame that failed
    };

    std::shared_ptr<Completion> next_completion();
    void push(std::function<void()> task);

    void serve(FrameOrder& order, const std::shared_ptr<Completion>& completion);
    /// Has the completion reached once the pipelines are compiled, which later frames need not wait for.
    void warm_up(const FrameOrder& order, const std::shared_ptr<Completion>& completion);
    void apply(const FrameOrder& order);
    /// Lets CUDA's streams go on, whether the order has been drawn or has failed.
    void end_turn(const CudaWork& work) noexcept;
    void watch_handshake(gpu::Handshake& handshake, const std::shared_ptr<Completion>& completion);
    void note_preloads(const FrameOrder& order);
    /// Finishes the oldest frame or fence. Returns false if there is none, or if it is not done within `patience`.
    /// Without that, it waits.
    bool finish_oldest(std::optional<std::chrono::nanoseconds> patience = {});
    void finish_all();

    std::shared_ptr<gpu::Device> device_;
    RendererOptions options_;
    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    std::atomic<std::uint64_t> generation_ = 0;
    std::uint64_t sequence_ = 0;  // of the game thread

    // Only the render thread touches the members below.
    std::unique_ptr<Renderer> renderer_;
    std::exception_ptr apply_error_;
    std::deque<InFlight> in_flight_;
    // Each flag is set once that many gradual uploads are done.
    std::deque<std::pair<std::shared_ptr<std::atomic<bool>>, std::uint64_t>> preloads_;
    std::optional<gpu::Worker> warm_ups_;  // waits for their pipelines; started when it is first needed

    std::unique_ptr<gpu::Worker> worker_;
};

}  // namespace oriel::inline v1
