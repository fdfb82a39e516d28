// Handles to work that is queued on an engine. Copies of a handle name the same work, and stay usable after the engine
// is gone. They may be used from any thread, unless the engine has no threads. In that case they do the engine's work,
// so using one counts as using the engine.
//
// An error on one of the engine's threads is thrown once. It comes from the next `submit`, or from the first `wait` or
// `get` of a frame or fence that was queued after its cause. A frame that failed also throws from every call of its own
// `wait` and `get`.
#pragma once

#include <oriel/frame.h>

namespace oriel::inline v1 {

class Completion;  // internal

/// A point in an engine's queue. It is signalled once all earlier commands have run and all earlier frames are drawn.
class Fence {
public:
    /// Whether `wait` would return or throw at once.
    bool is_ready() const;
    /// Waits until the fence is signalled.
    void wait() const;

private:
    friend class Engine;
    explicit Fence(std::shared_ptr<Completion> completion) : completion_(std::move(completion)) {}

    std::shared_ptr<Completion> completion_;
};

/// A frame that has been submitted. Dropping it neither cancels the frame nor waits for it.
class PendingFrame {
public:
    /// True if the device has drawn the frame, or the frame has failed.
    bool is_ready() const;
    /// Waits until the frame is ready.
    void wait() const;
    /// Waits for at most `seconds`, and returns whether the frame is ready. An engine without threads may take longer.
    /// This function does not throw the frame's errors.
    bool wait_for(double seconds) const;
    /// Ends a batch after the part that the device is drawing. The batch then fails, and its errors reach no other
    /// call. A real-time frame cannot be cancelled.
    void cancel() const;
    /// Waits only until the signals of the frame's `VulkanFrame` are queued, which Vulkan requires before presenting.
    void wait_until_queued() const;
    /// Waits for the frame, and returns a copy of it. If it has picks, this reads their scenes, which must not change
    /// during the call.
    Frame get() const&;
    /// Waits for the frame, and moves it out if this is its last handle. The handle may then only be destroyed or
    /// assigned to.
    Frame get() &&;

private:
    friend struct Internals;
    struct State;
    explicit PendingFrame(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

/// A model that is being loaded and uploaded.
class PendingModel {
public:
    /// True if the model is fully uploaded, or has failed to load. Uploads advance only when frames are submitted.
    bool is_ready() const;
    /// Waits until the model has loaded or failed. The first frame that shows the model uploads whatever is left.
    void wait() const;
    /// Waits as `wait` does, and returns the model. Throws the load's error if it failed.
    Model get() const;

private:
    friend class Engine;
    friend class Loader;
    struct State;
    explicit PendingModel(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

}  // namespace oriel::inline v1
