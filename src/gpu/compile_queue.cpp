#include "gpu/compile_queue.h"

#include <pthread.h>

namespace oriel::gpu {
namespace {

/// A compiler may take hundreds of megabytes, and a frame has only a few large shaders.
constexpr unsigned most_compile_threads = 32;

}  // namespace

CompileQueue::CompileQueue(bool threaded)
    : most_threads_(threaded ? std::clamp(std::thread::hardware_concurrency(), 1u, most_compile_threads) : 0) {}

CompileQueue::~CompileQueue() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    changed_.notify_all();
    threads_.clear();
}

void CompileQueue::push(const PipelineJob& job, Urgency urgency) {
    if (!is_threaded()) return;
    const std::scoped_lock lock(mutex_);
    (urgency == Urgency::awaited ? awaited_ : background_).push_back(job);
    wake_thread();
}

void CompileQueue::hurry(const PipelineJob& job) {
    const std::scoped_lock lock(mutex_);
    if (std::erase_if(background_, [&](const auto& queued) { return queued.lock() == job; }) == 0) return;
    awaited_.push_back(job);
    wake_thread();
}

bool CompileQueue::is_busy() const {
    const std::scoped_lock lock(mutex_);
    return running_ + awaited_.size() + background_.size() > 0;
}

void CompileQueue::wake_thread() {
    if (threads_.size() < std::min(running_ + awaited_.size() + background_.size(), most_threads_))
        threads_.emplace_back([this] { serve(); });
    changed_.notify_one();
}

CompileQueue::Queue* CompileQueue::next_queue() {
    if (!awaited_.empty()) return &awaited_;
    return !background_.empty() && running_ < (most_threads_ + 1) / 2 ? &background_ : nullptr;
}

void CompileQueue::serve() {
    pthread_setname_np(pthread_self(), "oriel compile");
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return is_stopping_ || next_queue() != nullptr; });
        if (is_stopping_) return;
        Queue& queue = *next_queue();
        const Queue::value_type queued = std::move(queue.front());
        queue.pop_front();
        ++running_;
        lock.unlock();
        if (const PipelineJob job = queued.lock()) job->wait();
        lock.lock();
        --running_;
    }
}

}  // namespace oriel::gpu
