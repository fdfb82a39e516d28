#pragma once

#include "binding.h"

namespace oriel::python {

/// Waits for a frame, unless Ctrl-C or the interpreter's exit comes first.
void wait_interruptibly(const PendingFrame& pending, ReleasedGil& released);

/// An engine that threads take turns in, a whole call at a time, so that its errors go to the call that caused them.
class SharedEngine {
public:
    SharedEngine();
    ~SharedEngine();
    SharedEngine(const SharedEngine&) = delete;
    SharedEngine& operator=(const SharedEngine&) = delete;

    DeviceInfo open(const std::string& device, bool validation);
    void close() { engine_.reset(); }

    /// Calls a function without the GIL, while no scene can change. If that returns a frame, this then waits for it,
    /// and cancels it if the wait is interrupted.
    void use(const std::function<const PendingFrame*(Engine&)>& function);
    /// Queues some work in that way.
    PendingFrame submit(const std::function<PendingFrame(Engine&)>& queue, bool waits);
    void wait(const PendingFrame& pending) {
        use([&](Engine&) { return &pending; });
    }

private:
    /// If there are any, throws them after `failure`.
    void throw_validation_messages(std::string_view failure);

    std::optional<Engine> engine_;
    std::recursive_timed_mutex mutex_;  // A signal handler may draw while its own thread waits for a batch.
};

}  // namespace oriel::python
