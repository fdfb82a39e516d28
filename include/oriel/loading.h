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

/// The extensions of the model files that can be loaded, in lower case and with their dots.
std::vector<std::string> model_extensions();

/// The axis of a scene that points up.
enum class UpAxis {
    y,  ///< As in glTF.
    z,  ///< As in ROS, MuJoCo and Blender.
};

/// How to load a scene or a model.
struct SceneOptions {
    /// If this is given, the scene and every file that it refers to must lie inside this folder, after links are
    /// resolved. Use it for untrusted files. The scene applies it to later changes too. An empty path is an error.
    std::optional<std::filesystem::path> confine_to;
    /// Whether meshes get coarser levels of detail. Without them, loading is quicker and distant meshes cost more.
    bool levels_of_detail = true;
    /// Large models are cached under this folder in baked form, so that they load quickly, and large terrains keep
    /// their heights there. An empty path turns both off.
    std::filesystem::path cache_folder = default_cache_folder();
    /// Receives the current stage of loading, and its progress from 0 to 1. It is called from any thread, one call at a
    /// time.
    std::function<void(std::string_view stage, double fraction)> on_progress;
    /// Folders that a model may read, besides its own. They do not widen `confine_to`. The scene applies them to models
    /// that are added later too.
    std::vector<std::filesystem::path> allow;
    /// Called when a model is refused for reading outside its folder, with the folder that `allow` would need to hold.
    std::function<void(const std::filesystem::path& folder)> on_refused;
    /// For editors. If true, an entity that cannot be loaded becomes a placeholder (see `Entity::load_error`), and a
    /// missing environment or colour table is only a warning. A path outside `confine_to` is still an error.
    bool placeholders = false;
    /// Polled often, from any thread, while loading. Once it returns true, the load stops by throwing.
    std::function<bool()> should_stop;
    /// If true, nested scenes that have a "stream" key are left for `Scene::stream` to load. Otherwise all are loaded
    /// at once, so that a still lacks nothing.
    bool streaming = false;
    /// The up axis of an empty scene, or of one that is loaded from a model. A scene file has its own key for that.
    UpAxis up = UpAxis::y;
};

/// Converts a model to a baked one, which loads with no decoding or building. `target` must end in .oriel, and is
/// written whole or not at all. Returns the model's warnings. Unless `lossless` is true, textures are compressed
/// to a quarter of their memory, where that does them no visible harm.
std::vector<std::string> bake_model(const std::filesystem::path& source, const std::filesystem::path& target,
                                    const SceneOptions& options = {}, bool lossless = false);

}  // namespace oriel::inline v1
