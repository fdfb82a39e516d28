// How the engine's threads tell the caller's that work is done, or has failed.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "base/process.h"
#include "render/frame/renderer.h"

namespace oriel::inline v1 {

/// What all the completions of one engine share. It outlives the engine while any of them does.
class Mailbox {
public:
    /// Keeps an error until a caller is thrown it. `sequence` is the place of its cause in the command queue.
    void report(std::uint64_t sequence, std::exception_ptr error);
    /// Throws the first error kept whose cause is no later than `sequence`, and forgets it.
    void throw_reported(std::uint64_t sequence = ~std::uint64_t{0});

    /// Forgets the error of one cause.
    void withdraw(std::uint64_t sequence);

    OwningProcess owner;
    /// In an engine without threads, finishes the frames up to a sequence: all of them, or those that need no wait.
    std::function<void(std::uint64_t sequence, bool wait)> pump;

private:
    std::mutex mutex_;
    std::deque<std::pair<std::uint64_t, std::exception_ptr>> errors_;
};

/// Marks the thread as being inside a command, from where it cannot wait for the engine.
class CommandScope {
public:
    explicit CommandScope(const Mailbox& mailbox);
    ~CommandScope();
    CommandScope(const CommandScope&) = delete;
    CommandScope& operator=(const CommandScope&) = delete;

    /// Throws inside a command of this mailbox's engine, and in a forked child.
    static void refuse(const Mailbox& mailbox);

private:
    const Mailbox* outer_;
};

/// The progress of one frame or fence.
class Completion {
public:
    /// A later stage implies the earlier ones.
    enum class Stage { waiting, recorded, queued, done };

    Completion(std::shared_ptr<Mailbox> mailbox, std::uint64_t sequence)
        : mailbox_(std::move(mailbox)), sequence_(sequence) {}

    std::uint64_t sequence() const { return sequence_; }

    // For the engine's threads.
    void reach(Stage stage);
    /// Only the first counts. Unless `is_news`, only this completion's own waiters are told.
    void fail(const std::exception_ptr& error, bool is_news = true);
    /// Has the thread that waits for this completion call its progress callback, and throws what that throws.
    void relay_progress(double fraction);

    bool is_cancelled() const { return is_cancelled_; }

    // For callers.
    void cancel();
    bool is_done();
    bool wait_for(std::chrono::duration<double> patience);
    /// Never throws an error of the engine's.
    void wait_quietly(Stage stage, const std::function<void(double)>& on_progress = {});
    void wait(Stage stage, const std::function<void(double)>& on_progress = {});

    RenderedFrame frame;  // set before it is done

private:
    std::shared_ptr<Mailbox> mailbox_;
    std::uint64_t sequence_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Stage stage_ = Stage::waiting;
    std::atomic<bool> is_cancelled_ = false;
    std::exception_ptr error_;
    std::optional<double> progress_;  // until the callback has returned
    std::exception_ptr progress_error_;
};

}  // namespace oriel::inline v1
