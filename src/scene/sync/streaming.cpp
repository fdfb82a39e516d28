#include "scene/sync/streaming.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/background.h"
#include "base/parallel.h"
#include "base/process.h"

namespace oriel::scene {

/// Runs background tasks. Its threads are apart from those of parallel_for, which a frame waits for.
class TaskQueue {
public:
    TaskQueue() {
        constexpr uint most_threads = 8;
        const uint count = std::clamp(std::thread::hardware_concurrency() / 2, 1u, most_threads);
        while (threads_.size() < count) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
    }

    void add(const std::shared_ptr<Task>& task) {
        const std::scoped_lock lock(mutex_);
        tasks_.push_back(task);
        wake_.notify_one();
    }

private:
    /// Urgencies change with every frame, so they are searched rather than kept in order.
    std::shared_ptr<Task> take_most_urgent() {
        std::shared_ptr<Task> best;
        std::erase_if(tasks_, [&](const std::weak_ptr<Task>& entry) {
            const std::shared_ptr<Task> task = entry.lock();
            if (!task || task->state_ != Task::waiting) return true;
            if (!best || task->urgency > best->urgency) best = task;
            return false;
        });
        return best;
    }

    void serve(const std::stop_token& stop) {
        run_loops_in_background();
        while (true) {
            std::unique_lock lock(mutex_);
            wake_.wait(lock, stop, [this] { return !tasks_.empty(); });
            if (stop.stop_requested()) return;
            const std::shared_ptr<Task> task = take_most_urgent();
            lock.unlock();
            if (task) task->try_to_run();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::vector<std::weak_ptr<Task>> tasks_;
    std::vector<std::jthread> threads_;
};

void Task::try_to_run() {
    if (State expected = waiting; !state_.compare_exchange_strong(expected, running)) return;
    work();
    state_ = done;
    state_.notify_all();
}

void Task::finish() {
    try_to_run();
    state_.wait(running);
}

void enqueue(const std::shared_ptr<Task>& task) {
    static std::mutex mutex;
    static std::unique_ptr<TaskQueue, DeleteUnlessInherited> queue;
    const std::scoped_lock lock(mutex);
    if (!queue || !queue.get_deleter().owner.is_this_one()) queue = decltype(queue)(new TaskQueue);
    queue->add(task);
}

void finish_all(std::span<const std::shared_ptr<Task>> tasks) {
    parallel_for(tasks.size(), [&](std::size_t index) { tasks[index]->finish(); });
}

}  // namespace oriel::scene
