// Where the view stood in each scene. That belongs to one person, so it is kept outside the scene's file.
#pragma once

#include <chrono>
#include <filesystem>

#include "editor/navigator.h"

namespace oriel::editor {

/// The file of `folder` that holds a scene's viewpoint. Its name is the FNV-1a hash of the scene's canonical path.
std::filesystem::path viewpoint_file(const std::filesystem::path& folder, const std::filesystem::path& scene);

/// Returns nothing if no viewpoint is stored, or if its file is damaged or has a later format.
std::optional<Viewpoint> load_viewpoint(const std::filesystem::path& folder, const std::filesystem::path& scene);

/// Stores a viewpoint, unless a later format is stored there. Throws if the file cannot be written.
void store_viewpoint(const std::filesystem::path& folder, const std::filesystem::path& scene,
                     const Viewpoint& viewpoint);

/// Keeps the stored viewpoint of the open scene up to date.
class ViewpointMemory {
public:
    /// With an empty folder, nothing is stored.
    explicit ViewpointMemory(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Turns to another scene, and returns its stored viewpoint, or else `otherwise`.
    Viewpoint open(const std::filesystem::path& scene, const Viewpoint& otherwise);
    /// Notes where the view stands, and the scene's file, which is empty until the scene is saved.
    void follow(const std::filesystem::path& scene, const Viewpoint& viewpoint);
    /// True if the viewpoint is not stored yet, and has stood still for a second.
    bool is_due() const;
    /// Stores the viewpoint if it has moved. If that throws, it is not tried again until the next move.
    void store();

private:
    std::filesystem::path folder_;
    std::filesystem::path scene_;
    Viewpoint viewpoint_;
    bool is_stored_ = true;
    std::chrono::steady_clock::time_point moved_at_;
};

}  // namespace oriel::editor
