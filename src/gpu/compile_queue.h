#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "gpu/program.h"

namespace oriel::gpu {

/// A pipeline as a deferred future. The first thread that waits for it compiles it, and any others wait for that one.
using PipelineJob = std::shared_ptr<const std::shared_future<Pipeline>>;

/// True if a future has its value, or its error.
template <class Future>
bool is_done(const Future& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// Threads that compile pipelines before anything waits for them. A job that is dropped before it begins is skipped.
class CompileQueue {
public:
    enum class Urgency {
        background,  // in turn, on half of the cores, so that frames can go on
        awaited,     // before all others, on all cores
    };

    /// Unless it is `threaded`, it does nothing, and jobs are left to those who wait for them.
    explicit CompileQueue(bool threaded);
    /// Waits only for the jobs that have begun.
    ~CompileQueue();
    CompileQueue(const CompileQueue&) = delete;
    CompileQueue& operator=(const CompileQueue&) = delete;

    /// Queues a new job.
    void push(const PipelineJob& job, Urgency urgency);
    /// Makes a queued job an awaited one, unless it has begun.
    void hurry(const PipelineJob& job);
    /// True while any job is queued or running.
    bool is_busy() const;
    bool is_threaded() const { return most_threads_ > 0; }

private:
    using Queue = std::deque<std::weak_ptr<PipelineJob::element_type>>;

    /// Call it under the mutex, after a job has been queued.
    void wake_thread();
    /// The queue that a free thread should take from; null if there is none.
    Queue* next_queue();
    void serve();

    const std::size_t most_threads_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Queue awaited_;
    Queue background_;
    std::size_t running_ = 0;
    bool is_stopping_ = false;
    std::vector<std::jthread> threads_;  // started as they are needed
};

}  // namespace oriel::gpu
