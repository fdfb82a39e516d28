// Copies of unsaved work, which outlive a crash.
//
// Each editor locks a folder of its own. It holds numbered folders with a scene.json, and recovery.json, which names
// the last of them that is whole. A folder that nobody locks was left by an editor that did not end well.
#pragma once

#include <chrono>
#include <future>

#include "editor/document.h"

namespace oriel::editor {

/// A folder that no other process can claim while this object lives.
class LockedFolder {
public:
    /// Locks a folder. Returns nothing if another process has locked it, or if it is gone.
    static std::optional<LockedFolder> claim(const fs::path& path);
    const fs::path& path() const { return path_; }

private:
    fs::path path_;
    std::shared_ptr<std::FILE> lock_;
};

struct LeftWork {
    LockedFolder folder;
    fs::path scene;     ///< The copy.
    fs::path original;  ///< Empty if it was never saved.
    fs::file_time_type time;

    void discard() const;
};

/// The folder of this name in $XDG_STATE_HOME/oriel, or else in ~/.local/state/oriel. Empty if there is no home folder.
fs::path state_folder(const char* name);

/// Finds the newest unsaved work for a scene's file, or with an empty path, for any scene.
std::optional<LeftWork> find_left_work(const fs::path& root, const fs::path& original);

class Recovery {
public:
    /// With an empty root, no copies are kept.
    explicit Recovery(fs::path root) : root_(std::move(root)) {}

    /// Call it often: when the document has rested, it starts a copy in the background. Throws if one has failed.
    void follow(const Document& document);
    /// Copies the document now, and waits until the copy is written.
    void flush(const Document& document);
    /// The document that is followed from now on was loaded from this work, whose files stay until `discard`.
    void adopt(LeftWork work);
    void discard();

private:
    using Clock = std::chrono::steady_clock;

    void start(const Document& document);
    void finish();
    void drop_copies();

    fs::path root_;
    std::optional<LockedFolder> folder_;
    std::optional<LeftWork> adopted_;
    std::future<Clock::duration> writing_;
    std::uint64_t copy_count_ = 0;
    std::optional<std::uint64_t> kept_state_;
    std::uint64_t seen_revision_ = 0;
    Clock::time_point due_;
    Clock::duration last_cost_{};
};

}  // namespace oriel::editor
