#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace oriel::gpu {

/// Runs tasks in order, on a thread of its own or else at once on the caller's. Tasks must not throw.
class Worker {
public:
    /// While there is no task, the thread calls `when_idle` until that returns false, and only then sleeps.
    Worker(const char* name, bool threaded, std::function<bool()> when_idle = {});
    /// Runs the tasks that are left.
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    void push(std::function<void()> task);
    bool threaded() const { return threaded_; }

private:
    void serve();

    bool threaded_;
    std::function<bool()> when_idle_;
    std::mutex mutex_;
    std::condition_variable pushed_;
    std::deque<std::function<void()>> tasks_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace oriel::gpu
