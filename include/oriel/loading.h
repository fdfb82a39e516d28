#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oriel::inline v1 {

/// The folder `oriel` in $XDG_CACHE_HOME, or else in ~/.cache; empty if neither variable is set.
std::filesystem::path default_cache_folder();

/// How to load a scene or a model.
struct SceneOptions {
    /// If given, the scene and every file that it refers to must lie inside this folder, after links are followed. It
    /// is for rendering files from strangers, and the scene keeps it for later changes. An empty path is an error.
    std::optional<std::filesystem::path> confine_to;
    /// Whether meshes get coarser levels of detail. Without them, loading is quicker and distant meshes cost more.
    bool levels_of_detail = true;
    /// Large models are kept under this folder in baked form, so that they load quickly next time. Empty keeps none.
    std::filesystem::path cache_folder = default_cache_folder();
    /// Told what is being done and how far along it is, from 0 to 1. Called from any thread, one call at a time.
    std::function<void(std::string_view stage, double fraction)> on_progress;
    /// A model reads only within its own folder and within these. They do not widen `confine_to`. A scene keeps them
    /// for the models that are added to it later.
    std::vector<std::filesystem::path> allow;
    /// Told the folder that `allow` would have to hold, when a model is refused for reaching into it.
    std::function<void(const std::filesystem::path& folder)> on_refused;
    /// For editors: an entity that cannot be loaded becomes a placeholder, and a missing environment or colour table a
    /// warning. See `Entity::load_error`. A path outside `confine_to` is still an error.
    bool placeholders = false;
    /// Asked often and from any thread while loading. Once it returns true, the load ends by throwing.
    std::function<bool()> should_stop;
};

/// Converts a glTF model to a baked one, which loads with no decoding or building. `target` must end in .oriel, and is
/// written whole or not at all. Returns the model's warnings.
std::vector<std::string> bake_model(const std::filesystem::path& source, const std::filesystem::path& target,
                                    const SceneOptions& options = {});

}  // namespace oriel::inline v1
