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
    /// Told what is being done and how far along it is, from 0 to 1. Called from any thread, one call at a time.
    std::function<void(std::string_view stage, double fraction)> progress;
    /// Whether meshes get coarser levels of detail.
    bool lod = true;
    /// Unless empty, large glTF models are kept here in baked form, under a hash of their content.
    std::filesystem::path cache_folder;
    /// The entries used longest ago are deleted to keep the cache within this size.
    std::uint64_t cache_max_bytes = std::uint64_t{4} << 30;
    /// The folders that a model may read besides its own.
    std::vector<std::filesystem::path> allow;
    // As in SceneOptions.
    std::function<void(const std::filesystem::path& folder)> on_refused;
    bool placeholders = false;
    std::function<bool()> should_stop;
};

}  // namespace oriel
