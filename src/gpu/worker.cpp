#include "gpu/worker.h"

#include <pthread.h>

namespace oriel::gpu {

Worker::Worker(const char* name, bool threaded, std::function<bool()> when_idle)
    : threaded_(threaded), when_idle_(std::move(when_idle)) {
    if (!threaded) return;
    thread_ = std::thread([this, name] {
        pthread_setname_np(pthread_self(), name);
        serve();
    });
}

Worker::~Worker() {
    if (!threaded_) return;
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    pushed_.notify_one();
    thread_.join();
}

void Worker::push(std::function<void()> task) {
    if (!threaded_) return task();
    {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(std::move(task));
    }
    pushed_.notify_one();
}

void Worker::serve() {
    for (bool may_sleep = true;;) {
        std::function<void()> task;
        {
            std::unique_lock lock(mutex_);
            if (may_sleep) pushed_.wait(lock, [&] { return stopping_ || !tasks_.empty(); });
            if (tasks_.empty() && stopping_) return;
            if (!tasks_.empty()) {
                task = std::move(tasks_.front());
                tasks_.pop_front();
            }
        }
        if (task) task();
        may_sleep = !when_idle_ || (!task && !when_idle_());
    }
}

}  // namespace oriel::gpu
