#include "shared_engine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace oriel::python {
namespace {

/// The GIL guards it.
std::set<SharedEngine*>& open_engines() {
    static std::set<SharedEngine*> engines;
    return engines;
}

void wait_or_cancel(const PendingFrame& pending, ReleasedGil& released) {
    try {
        wait_interruptibly(pending, released);
    } catch (...) {
        pending.cancel();
        throw;
    }
    pending.wait();
}

}  // namespace

void wait_interruptibly(const PendingFrame& pending, ReleasedGil& released) {
    while (!pending.wait_for(std::chrono::duration<double>(poll_interval).count())) released.check_interrupt();
}

void close_engines() {
    for (SharedEngine* engine : open_engines()) engine->close();
}

SharedEngine::SharedEngine() {
    note_driver_threads();
    open_engines().insert(this);
}

SharedEngine::~SharedEngine() {
    open_engines().erase(this);
}

DeviceInfo SharedEngine::open(const std::string& device, bool validation) {
    return engine_.emplace(EngineOptions{.device = device, .validation = validation, .frame_lag = 2}).device();
}

void SharedEngine::use(const std::function<const PendingFrame*(Engine&)>& function) {
    ReleasedGil released;
    std::unique_lock turn(mutex_, std::defer_lock);
    released.acquire(turn);
    try {
        SceneLock lock(scene_mutex(), std::defer_lock);
        released.acquire(lock);
        const PendingFrame* pending = function(*engine_);
        lock.unlock();
        if (pending != nullptr) wait_or_cancel(*pending, released);
        throw_validation_messages({});
    } catch (const Error& error) {
        throw_validation_messages(error.what());
        throw;
    }
}

PendingFrame SharedEngine::submit(const std::function<PendingFrame(Engine&)>& queue, bool waits) {
    std::optional<PendingFrame> pending;
    use([&](Engine& engine) {
        pending = queue(engine);
        return waits ? &*pending : nullptr;
    });
    return *std::move(pending);
}

void SharedEngine::throw_validation_messages(std::string_view failure) {
    std::vector<std::string> messages = engine_->take_validation_messages();
    if (messages.empty()) return;
    if (!failure.empty()) messages.emplace(messages.begin(), failure);
    throw Error(fmt::to_string(fmt::join(messages, "\n")));
}

}  // namespace oriel::python
