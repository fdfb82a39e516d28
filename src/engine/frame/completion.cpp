#include "engine/frame/completion.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace oriel::inline v1 {
namespace {

thread_local const Mailbox* served = nullptr;

}  // namespace

void Mailbox::report(std::uint64_t sequence, std::exception_ptr error) {
    const std::scoped_lock lock(mutex_);
    const auto later = std::ranges::find_if(errors_, [&](const auto& entry) { return entry.first > sequence; });
    errors_.emplace(later, sequence, std::move(error));
}

void Mailbox::throw_reported(std::uint64_t sequence) {
    std::unique_lock lock(mutex_);
    if (errors_.empty() || errors_.front().first > sequence) return;
    const std::exception_ptr error = std::move(errors_.front().second);
    errors_.pop_front();
    lock.unlock();
    std::rethrow_exception(error);
}

void Mailbox::withdraw(std::uint64_t sequence) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(errors_, [&](const auto& entry) { return entry.first == sequence; });
}

CommandScope::CommandScope(const Mailbox& mailbox) : outer_(std::exchange(served, &mailbox)) {}

CommandScope::~CommandScope() {
    served = outer_;
}

void CommandScope::refuse(const Mailbox& mailbox) {
    if (!mailbox.owner.is_this_one()) {
        fail(
            "this process was forked from the one that made the engine, and cannot use it; make another, or spawn in "
            "place of forking");
    }
    if (served == &mailbox) fail("a command or a callback cannot use its engine, or wait for it");
}

void Completion::reach(Stage stage) {
    {
        const std::scoped_lock lock(mutex_);
        stage_ = std::max(stage_, stage);
    }
    changed_.notify_all();
}

void Completion::fail(const std::exception_ptr& error, bool is_news) {
    const std::scoped_lock lock(mutex_);
    if (error_) return;
    error_ = error;
    if (is_news && !is_cancelled_) mailbox_->report(sequence_, error);
}

void Completion::cancel() {
    if (!mailbox_->owner.is_this_one()) return;
    const std::scoped_lock lock(mutex_);
    is_cancelled_ = true;
    mailbox_->withdraw(sequence_);
}

void Completion::relay_progress(double fraction) {
    std::unique_lock lock(mutex_);
    progress_ = fraction;
    changed_.notify_all();
    changed_.wait(lock, [&] { return !progress_; });
    if (progress_error_) std::rethrow_exception(progress_error_);
}

bool Completion::is_done() {
    if (!mailbox_->owner.is_this_one()) CommandScope::refuse(*mailbox_);
    if (mailbox_->pump && served != mailbox_.get()) mailbox_->pump(sequence_, false);
    const std::scoped_lock lock(mutex_);
    return stage_ == Stage::done;
}

bool Completion::wait_for(std::chrono::duration<double> patience) {
    CommandScope::refuse(*mailbox_);
    if (mailbox_->pump) wait_quietly(Stage::done);
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::min<decltype(patience)>(patience, std::chrono::hours(24)),
                             [&] { return stage_ == Stage::done; });
}

void Completion::wait_quietly(Stage stage, const std::function<void(double)>& on_progress) {
    std::unique_lock lock(mutex_);
    if (stage_ >= stage) return;
    CommandScope::refuse(*mailbox_);
    if (mailbox_->pump) {
        lock.unlock();
        return mailbox_->pump(sequence_, true);
    }
    for (;;) {
        changed_.wait(lock, [&] { return stage_ >= stage || (progress_ && on_progress); });
        if (stage_ >= stage) return;
        try {
            const CommandScope scope(*mailbox_);
            on_progress(*progress_);
        } catch (...) {
            progress_error_ = std::current_exception();
        }
        progress_.reset();
        changed_.notify_all();
    }
}

void Completion::wait(Stage stage, const std::function<void(double)>& on_progress) {
    wait_quietly(stage, on_progress);
    mailbox_->throw_reported(sequence_);
    const std::scoped_lock lock(mutex_);
    if (error_) std::rethrow_exception(error_);
}

}  // namespace oriel::inline v1
