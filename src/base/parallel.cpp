#include "base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "base/background.h"
#include "base/error.h"
#include "base/process.h"

namespace oriel {
namespace {

thread_local const std::function<bool()>* asked_to_stop = nullptr;

thread_local bool is_in_background = false;

#ifdef __SANITIZE_THREAD__
/// ThreadSanitizer cannot see how TBB's own library hands work over, so it is given threads that it can follow.
template <class Job>
void spread(std::size_t count, const Job& job) {
    const auto take_every_other = [&](std::size_t first) {
        for (std::size_t i = first; i < count; i += 2) job(i);
    };
    const std::jthread other(take_every_other, 1);
    take_every_other(0);
}
#else
tbb::task_arena& background_arena() {
    const int threads = std::max(int(std::thread::hardware_concurrency()) / 4, 1);
    thread_local tbb::task_arena arena(threads, 1, tbb::task_arena::priority::low);
    return arena;
}

template <class Job>
void spread(std::size_t count, const Job& job) {
    // While it waits, the caller takes up no outer job: that might want a lock which the caller holds.
    const auto run = [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, job); }); };
    if (!is_in_background) return run();
    background_arena().execute(run);
}
#endif

}  // namespace

void run_loops_in_background() {
    is_in_background = true;
}

StopScope::StopScope(const std::function<bool()>& should_stop) : outer_(asked_to_stop) {
    if (should_stop) asked_to_stop = &should_stop;
}

StopScope::~StopScope() {
    asked_to_stop = outer_;
}

void check_stop() {
    if (asked_to_stop != nullptr && (*asked_to_stop)()) fail("loading was stopped");
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
    if (count == 0) return;
    check_stop();
    if (count == 1) return job(0);
    // A forked child inherits TBB's state in whatever shape its threads left it.
    if (static const OwningProcess workers; !workers.is_this_one()) {
        for (std::size_t i = 0; i < count; ++i) {
            check_stop();
            job(i);
        }
        return;
    }
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    std::mutex mutex;
    static const std::function<bool()> never;
    const std::function<bool()>& should_stop = asked_to_stop != nullptr ? *asked_to_stop : never;
    spread(count, [&](std::size_t i) {
        if (i > first_failed) return;
        try {
            const StopScope scope(should_stop);
            check_stop();
            job(i);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (i > first_failed) return;
            first_failed = i;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace oriel
