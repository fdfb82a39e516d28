// Handles to work that an engine has been given. Copies name the same work, and stay usable after the engine is gone.
// They may be used from any thread, unless the engine has no threads: then they do its work, and count as the engine.
//
// An error on one of the engine's threads is thrown once, by the first `submit` after it or the first `wait` or `get`
// of a frame or fence that was queued after its cause. A frame that failed also throws from its own, every time.
#pragma once

#include <oriel/frame.h>

namespace oriel::inline v1 {

class Completion;  // internal

/// A point in an engine's queue. It is passed once all commands before it have run and all frames before it are drawn.
class Fence {
public:
    /// Whether `wait` would return or throw at once.
    bool is_ready() const;
    /// Waits until it is passed.
    void wait() const;

private:
    friend class Engine;
    explicit Fence(std::shared_ptr<Completion> completion) : completion_(std::move(completion)) {}

    std::shared_ptr<Completion> completion_;
};

/// A frame that has been submitted. Dropping it neither cancels the frame nor waits for it.
class PendingFrame {
public:
    /// Whether the device has drawn it, or it has failed.
    bool is_ready() const;
    /// Waits until it is ready.
    void wait() const;
    /// Waits no longer than this, unless the engine has no threads, and returns whether it is ready. It throws no error
    /// of the frame's.
    bool wait_for(double seconds) const;
    /// Ends a batch after the part that the device is drawing. It then fails, and no other call is told of its errors.
    /// A real-time frame is drawn regardless.
    void cancel() const;
    /// Waits only until the signals of its `VulkanFrame` are in the queue, as they must be before presenting.
    void wait_until_queued() const;
    /// Waits for it, and returns a copy. If it has picks, this reads their scenes, which must not change meanwhile.
    Frame get() const&;
    /// The same, without the copy if this is its last handle, which may then only be destroyed or assigned to.
    Frame get() &&;

private:
    friend class Engine;
    struct State;
    explicit PendingFrame(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

/// A model that is being loaded and uploaded.
class PendingModel {
public:
    /// Whether it can be drawn without a hitch, or has failed to load. Uploads advance only as frames are submitted.
    bool is_ready() const;
    /// Waits until it is loaded, or has failed to. The first frame that shows it uploads whatever is left.
    void wait() const;
    /// Waits likewise and returns it, or throws what loading threw.
    Model get() const;

private:
    friend class Engine;
    friend class Loader;
    struct State;
    explicit PendingModel(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

}  // namespace oriel::inline v1
