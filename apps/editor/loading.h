#pragma once

#include <oriel/oriel.h>

#include <atomic>
#include <future>
#include <mutex>

#include "editor/refused_folders.h"

namespace oriel::editor {

/// A scene that is being loaded on another thread. Destroying this stops the load.
class Loading {
public:
    using Load = std::function<Scene(SceneOptions)>;

    Loading(std::string title, Load load, SceneOptions options) : title_(std::move(title)) {
        options.on_progress = [this](std::string_view stage, double fraction) {
            const std::scoped_lock lock(mutex_);
            progress_ = {std::string(stage), fraction};
        };
        options.on_refused = [this](const std::filesystem::path& folder) { refused_.add(folder); };
        options.should_stop = [this] { return is_cancelled(); };
        scene_ = std::async(std::launch::async, std::move(load), std::move(options));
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
    void cancel() { cancelled_ = true; }
    bool is_cancelled() const { return cancelled_; }
    bool is_done() const { return scene_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    /// Throws what loading threw.
    Scene take() { return scene_.get(); }
    /// The folders that models were not allowed to read.
    Folders take_refused() { return refused_.take(); }

private:
    std::string title_;
    mutable std::mutex mutex_;
    Progress progress_;
    RefusedFolders refused_;
    std::atomic<bool> cancelled_ = false;
    std::future<Scene> scene_;  // last, so that its thread ends before the rest goes
};

}  // namespace oriel::editor
