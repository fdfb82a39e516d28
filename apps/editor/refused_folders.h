#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

namespace oriel::editor {

using Folders = std::set<std::filesystem::path>;

/// Collects what `SceneOptions::on_refused` is told, from any thread.
class RefusedFolders {
public:
    void add(const std::filesystem::path& folder) {
        const std::scoped_lock lock(mutex_);
        folders_.insert(folder);
    }
    /// Returns the folders that were added since the last call.
    Folders take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(folders_, {});
    }

private:
    std::mutex mutex_;
    Folders folders_;
};

}  // namespace oriel::editor
