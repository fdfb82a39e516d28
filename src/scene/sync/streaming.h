// What is made in the background as the views of a world move: terrain chunks and scatter cells.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "proxy/view.h"

namespace oriel::scene {

struct StreamingView {
    ViewProxy view;  // its clip planes are not yet fitted
    float error_pixels = 1;
};

/// The views and the upload budget with which one world is streamed in one frame.
struct StreamingStep {
    std::vector<StreamingView> views;  // of that world
    bool waits = false;                // send all that the views want and nothing else, whatever the budget
    std::int64_t budget_bytes = 0;     // what may still be sent. The piece that uses it up may go over
    uint pending = 0;                  // adds up the pieces that are wanted but not yet sent

    bool may_send() const { return waits || budget_bytes > 0; }
};

/// Work for the background threads, which take the most urgent first. Dropping the last handle cancels it, unless it
/// has begun; so it must own all that it reads.
class Task {
public:
    virtual ~Task() = default;

    std::atomic<float> urgency{0};

    bool is_done() const { return state_ == done; }
    /// Does the work on this thread, unless another has begun it, and waits for it.
    void finish();

private:
    friend class TaskQueue;
    enum State { waiting, running, done };

    virtual void work() noexcept = 0;
    void try_to_run();

    std::atomic<State> state_{waiting};
};

void enqueue(const std::shared_ptr<Task>& task);

/// Finishes the tasks on all cores.
void finish_all(std::span<const std::shared_ptr<Task>> tasks);

template <class Result>
class Job : public Task {
public:
    explicit Job(std::function<Result()> make) : make_(std::move(make)) {}

    static std::shared_ptr<Job> start(float urgency, std::function<Result()> make) {
        auto job = std::make_shared<Job>(std::move(make));
        job->urgency = urgency;
        enqueue(job);
        return job;
    }

    /// Waits for the job, and returns its result or throws what it threw.
    Result& result() {
        finish();
        if (!result_) std::rethrow_exception(error_);
        return *result_;
    }

private:
    void work() noexcept override {
        try {
            result_.emplace(make_());
        } catch (...) {
            error_ = std::current_exception();
        }
        make_ = nullptr;
    }

    std::function<Result()> make_;
    std::optional<Result> result_;
    std::exception_ptr error_;
};

}  // namespace oriel::scene
