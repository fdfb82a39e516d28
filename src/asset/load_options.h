#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace oriel {

struct LoadOptions {
    /// Unless empty, the model and every file that it refers to must lie inside this folder.
    std::filesystem::path confine_to;
    /// Receives the name of the current stage and its progress, from 0 to 1. Any thread may call it, one at a time.
    std::function<void(std::string_view stage, double fraction)> progress;
    /// True if meshes get coarser levels of detail.
    bool lod = true;
    /// Unless this is empty, large models are cached here in baked form, under a hash of their files' content.
    std::filesystem::path cache_folder;
    /// The least recently used entries are deleted to keep the cache within this size.
    std::uint64_t cache_max_bytes = std::uint64_t{4} << 30;
    /// The folders that a model may read besides its own.
    std::vector<std::filesystem::path> allow;
    // These four have the same meaning as in the public SceneOptions.
    std::function<void(const std::filesystem::path& folder)> on_refused;
    bool placeholders = false;
    std::function<bool()> should_stop;
    bool streaming = false;
    /// True if the scene that is loaded, or loaded into, has +Z up.
    bool is_z_up = false;
};

}  // namespace oriel
