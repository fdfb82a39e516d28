#pragma once

#include <cstddef>
#include <functional>

namespace oriel {

/// Calls `job(i)` for each i below `count`, on all cores. If jobs throw, the exception of the lowest i is rethrown,
/// so that a file with two faults always reports the same one.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job);

/// Makes work cancellable. While a StopScope lives, this thread's parallel loops, and the loops within them, call
/// `should_stop` before each job and throw once it returns true. It suits loading, which changes nothing until it has
/// succeeded. An empty function never stops anything.
class StopScope {
public:
    explicit StopScope(const std::function<bool()>& should_stop);
    ~StopScope();
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;

private:
    const std::function<bool()>* outer_;
};

/// Throws if this thread's StopScope says to stop.
void check_stop();

/// Works as `parallel_for` does, for jobs so small that they must be run in batches.
template <class Job>
void parallel_for_small(std::size_t count, const Job& job, std::size_t batch = 8192) {
    parallel_for((count + batch - 1) / batch, [&](std::size_t index) {
        for (std::size_t i = index * batch; i < count && i < (index + 1) * batch; ++i) job(i);
    });
}

}  // namespace oriel
