// How a native call gets along with Python's other threads, its signals, a fork and the interpreter's exit.
#pragma once

#include <nanobind/nanobind.h>
#include <oriel/loading.h>

#include <chrono>
#include <functional>
#include <mutex>
#include <optional>

namespace oriel::python {

namespace nb = nanobind;

/// How long a wait lasts before it looks for Ctrl-C or the interpreter's exit.
constexpr std::chrono::milliseconds poll_interval{50};

/// Scenes are for one thread at a time, which the GIL cannot see to once it is released.
std::timed_mutex& scene_mutex();
using SceneLock = std::unique_lock<std::timed_mutex>;

/// Releases the GIL while it lives, and keeps the process from ending meanwhile. A daemon thread that comes back after
/// the interpreter has begun to exit is parked for good.
class ReleasedGil {
public:
    /// `kept` is a lock that the thread may still hold when it takes the GIL again. A parked thread gives it up.
    explicit ReleasedGil(SceneLock* kept = nullptr);
    ~ReleasedGil();
    ReleasedGil(const ReleasedGil&) = delete;
    ReleasedGil& operator=(const ReleasedGil&) = delete;

    /// Runs Python's signal handlers, and throws what they raise. It also throws if the interpreter is exiting.
    void check_interrupt();

    /// Takes a lock, unless the wait for it is interrupted.
    template <class Mutex>
    void acquire(std::unique_lock<Mutex>& lock) {
        while (!lock.try_lock_for(poll_interval)) check_interrupt();
    }

private:
    SceneLock* kept_;
    PyThreadState* state_ = nullptr;
};

/// For a call that is soon over: it keeps the GIL, unless it has to wait.
struct Turn {
    Turn() {
        if (!lock.try_lock()) ReleasedGil(&lock).acquire(lock);
    }
    SceneLock lock{scene_mutex(), std::defer_lock};
};

/// For a longer call, during which other threads run.
struct LongTurn {
    LongTurn() { released.acquire(lock); }
    ReleasedGil released;
    SceneLock lock{scene_mutex(), std::defer_lock};
};

constexpr nb::call_guard<Turn> in_turn;
constexpr nb::call_guard<LongTurn> in_long_turn;
/// For long calls that touch no scene.
constexpr nb::call_guard<ReleasedGil> without_gil;

using Load = std::function<void(const SceneOptions&)>;

/// Runs a load without the GIL, and gives it options that stop it on Ctrl-C or at the interpreter's exit.
void run_load(SceneOptions options, const Load& load);

/// The same, for a load that returns what it has made.
template <class Loader>
auto loaded(const SceneOptions& options, const Loader& loader) {
    std::optional<decltype(loader(options))> result;
    run_load(options, [&](const SceneOptions& stoppable) { result = loader(stoppable); });
    return *std::move(result);
}

/// Changes a scene in its turn. Only a change that `may_be_long` can be stopped, since that takes a thread.
void run_update(const SceneOptions& options, bool may_be_long, const Load& update);

/// Says that a driver is about to start threads, which its exit handlers would wait for even in a forked child.
void note_driver_threads();

/// Installs the hooks for a fork and for the exit. `at_exit` runs once no native call is left in flight.
void install_process_hooks(void (*at_exit)());

}  // namespace oriel::python
