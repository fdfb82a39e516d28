#include "calls.h"

#include <cxxabi.h>
#include <oriel/error.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

namespace oriel::python {
namespace {

std::atomic<int> calls_in_flight = 0;
std::atomic<int> loads_in_flight = 0;  // rises only under the GIL
std::atomic<bool> is_exiting = false;
std::atomic<unsigned long> main_thread = 0;
bool has_driver_threads = false;
bool has_lost_driver_threads = false;  // by a fork
void (*after_last_call)() = nullptr;

/// Only the main thread runs signal handlers.
bool is_main_thread() {
    return PyThread_get_thread_ident() == main_thread;
}

/// The exit handlers of Mesa and of the validation layer join threads that a forked child lacks, and so crash or hang.
/// This one is registered last, once Python has finished its own exit, so it runs before them.
void skip_exit_handlers(int status, void* /*argument*/) {
    std::fflush(nullptr);
    _exit(status);
}

/// Static destructors and the drivers' exit handlers come next, and must not pull anything from under a call.
void end_calls() {
    is_exiting = true;
    while (calls_in_flight > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    after_last_call();
    if (has_lost_driver_threads) on_exit(skip_exit_handlers, nullptr);
}

/// A child must not inherit a scene that another thread is halfway through changing, or a lock that a load holds.
void before_fork() {
    SceneLock lock(scene_mutex(), std::try_to_lock);
    if (!lock) {
        const ReleasedGil released(&lock);
        lock.lock();
    }
    lock.release();
    while (loads_in_flight > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

/// The thread that forked is the only one left.
void after_fork_in_child() {
    std::construct_at(&scene_mutex());
    calls_in_flight = 0;
    main_thread = PyThread_get_thread_ident();
    has_lost_driver_threads = has_driver_threads;
}

void run_stoppable(SceneOptions options, const Load& load) {
    const auto is_interrupted = std::make_shared<std::atomic<bool>>(false);
    options.should_stop = [is_interrupted] { return *is_interrupted || is_exiting; };
    ReleasedGil released;
    if (!is_main_thread()) return load(options);
    std::future<void> done = std::async(std::launch::async, [&] { load(options); });
    try {
        while (done.wait_for(poll_interval) != std::future_status::ready) released.check_interrupt();
    } catch (...) {
        *is_interrupted = true;
        done.wait();
        throw;
    }
    done.get();
}

}  // namespace

std::timed_mutex& scene_mutex() {
    static std::timed_mutex mutex;
    return mutex;
}

ReleasedGil::ReleasedGil(SceneLock* kept) : kept_(kept) {
    ++calls_in_flight;
    state_ = PyEval_SaveThread();
}

ReleasedGil::~ReleasedGil() {
    --calls_in_flight;
    try {
        PyEval_RestoreThread(state_);
    } catch (const abi::__forced_unwind&) {
        // Python ends a daemon thread with pthread_exit, whose unwinding would abort at the first noexcept frame.
        if (kept_ && *kept_) kept_->unlock();
        while (true) pause();
    }
}

void ReleasedGil::check_interrupt() {
    if (is_exiting) throw Error("Python is exiting");
    if (!is_main_thread()) return;
    PyEval_RestoreThread(state_);
    const std::exception_ptr raised = PyErr_CheckSignals() ? std::make_exception_ptr(nb::python_error()) : nullptr;
    state_ = PyEval_SaveThread();
    if (raised) std::rethrow_exception(raised);
}

void run_load(SceneOptions options, const Load& load) {
    std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> counted(&loads_in_flight,
                                                                           [](std::atomic<int>* count) { --*count; });
    ++loads_in_flight;
    run_stoppable(std::move(options), [&](const SceneOptions& stoppable) {
        const auto until_done = std::move(counted);  // a fork waits with the GIL, so it ends before that is taken
        load(stoppable);
    });
}

void run_update(const SceneOptions& options, bool may_be_long, const Load& update) {
    if (!may_be_long) {
        const LongTurn turn;
        return update(options);
    }
    run_stoppable(options, [&](const SceneOptions& stoppable) {
        SceneLock lock(scene_mutex(), std::defer_lock);
        while (!lock.try_lock_for(poll_interval)) {
            if (stoppable.should_stop()) return;
        }
        update(stoppable);
    });
}

void note_driver_threads() {
    has_driver_threads = true;
}

void install_process_hooks(void (*at_exit)()) {
    after_last_call = at_exit;
    main_thread = nb::cast<unsigned long>(nb::module_::import_("threading").attr("main_thread")().attr("ident"));
    nb::dict hooks;
    hooks["before"] = nb::cpp_function(before_fork);
    hooks["after_in_parent"] = nb::cpp_function([] { scene_mutex().unlock(); });
    hooks["after_in_child"] = nb::cpp_function(after_fork_in_child);
    nb::module_::import_("os").attr("register_at_fork")(**hooks);
    if (Py_AtExit(end_calls) != 0) throw nb::import_error("Python has no room for Oriel's exit hook");
}

}  // namespace oriel::python
