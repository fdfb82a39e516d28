#pragma once

#include <oriel/oriel.h>

#include <future>
#include <mutex>

namespace oriel::editor {

/// A scene that is being loaded on another thread. Destroying this stops that at its next report of progress.
class Loading {
public:
    using Load = std::function<Scene(const SceneOptions&)>;

    Loading(std::string title, Load load) : title_(std::move(title)) {
        const SceneOptions options{.on_progress = [this](std::string_view stage, double fraction) {
            const std::scoped_lock lock(mutex_);
            if (cancelled_) throw Error("cancelled");
            progress_ = {std::string(stage), fraction};
        }};
        scene_ = std::async(std::launch::async, std::move(load), options);
    }
    ~Loading() { cancel(); }
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;

    struct Progress {
        std::string stage;
        double fraction = 0;
    };

    const std::string& title() const { return title_; }
    Progress progress() const {
        const std::scoped_lock lock(mutex_);
        return progress_;
    }
    void cancel() {
        const std::scoped_lock lock(mutex_);
        cancelled_ = true;
    }
    bool is_cancelled() const { return cancelled_; }
    bool is_done() const { return scene_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    /// Throws what loading threw.
    Scene take() { return scene_.get(); }

private:
    std::string title_;
    mutable std::mutex mutex_;
    Progress progress_;
    bool cancelled_ = false;
    std::future<Scene> scene_;  // last, so that its thread ends before the rest goes
};

}  // namespace oriel::editor
