#pragma once

#include <oriel/camera.h>
#include <oriel/settings.h>

#include <filesystem>
#include <functional>

namespace oriel::inline v1 {

/// The folder `oriel` in $XDG_CACHE_HOME, or else in ~/.cache; empty if neither variable is set.
std::filesystem::path default_cache_folder();

/// How to load a scene.
struct SceneOptions {
    /// Unless empty, the scene and every file that it refers to must lie inside this folder, after links are
    /// followed. For rendering files from strangers.
    std::filesystem::path confine_to;
    /// Whether meshes get coarser levels of detail. Without them, loading is quicker and distant meshes cost more.
    bool levels_of_detail = true;
    /// Large models are kept under this folder in baked form, so that they load quickly next time. Empty keeps none.
    std::filesystem::path cache_folder = default_cache_folder();
    /// Told what is being done and how far along it is, from 0 to 1. Called from any thread, one call at a time.
    std::function<void(std::string_view stage, double fraction)> on_progress;
};

/// Converts a glTF model to a baked one, which loads with no decoding or building. `target` must end in .oriel, and is
/// written whole or not at all. Returns the model's warnings.
std::vector<std::string> bake_model(const std::filesystem::path& source, const std::filesystem::path& target,
                                    const SceneOptions& options = {});

/// How much a scene holds.
struct SceneSummary {
    std::uint64_t objects = 0;           ///< Things with an id; the ids run from 1 to this.
    std::uint64_t instances = 0;         ///< Meshes placed; an object has one for each of its materials.
    std::uint64_t triangles = 0;         ///< Over all instances, at full detail.
    std::uint64_t meshes = 0;            ///< Distinct meshes.
    std::uint64_t unique_triangles = 0;  ///< Over distinct meshes.
    std::uint64_t materials = 0;         ///< Distinct materials in use.
    std::uint64_t textures = 0;          ///< Distinct textures in use.
    std::uint64_t lights = 0;            ///< Punctual lights.
    std::uint64_t geometry_bytes = 0;    ///< Of the distinct meshes, with all levels of detail.
    std::uint64_t texture_bytes = 0;     ///< Of the distinct textures, with their mips.
};

/// What a value of the id picture names: one node of one copy of an entity's model.
struct SceneObject {
    std::string entity;           ///< The entity's name; empty for a bare model.
    std::string node;             ///< The node's name in the model file; empty for a shape.
    std::uint32_t copy = 0;       ///< Which of the entity's copies, from 0.
    std::uint32_t node_copy = 0;  ///< Which of the node's own GPU instances, from 0.
};

/// Geometry, lights, cameras and an environment. It needs no device, and any number of engines can draw it.
///
/// This is a handle: copies name the same scene, which lives until the last one goes. Its const functions may be
/// called from several threads at once.
class Scene {
public:
    /// An empty scene under the built-in studio light.
    Scene();

    /// Loads a scene file (.json), or a model (.gltf, .glb or .oriel) as a scene of its own.
    static Scene load(const std::filesystem::path& file, const SceneOptions& options = {});

    /// Loads a scene from the text of a scene file, whose paths are relative to `folder`.
    static Scene parse(std::string_view json, const std::filesystem::path& folder = {},
                       const SceneOptions& options = {});

    /// The JSON Schema of scene files.
    static std::string schema();

    /// A Markdown page with every key of a scene file.
    static std::string reference();

    /// What was skipped or replaced while loading, such as a missing texture.
    std::vector<std::string> warnings() const;

    /// Counts what the scene holds.
    SceneSummary summary() const;

    /// A box around all geometry; nothing if there is none.
    std::optional<Bounds> bounds() const;

    /// What an id stands for; nothing for 0 or an id that is not in use.
    std::optional<SceneObject> object(std::uint32_t id) const;

    /// The settings that the scene file asks for, over the defaults.
    Settings settings() const;

    /// The cameras of the scene file and of its models, in file order. One without a name is called by its index.
    std::vector<std::string> camera_names() const;

    /// The camera with this name or index. Throws if there is none.
    Camera camera(std::string_view name) const;

    /// A three-quarter view in which the geometry fills a picture of this size.
    Camera framing_camera(Size size, double vertical_fov_radians = Camera{}.vertical_fov_radians) const;

    /// The first camera entity of the scene file, or else the framing camera, which `vertical_fov_radians` sets.
    /// Cameras inside models do not count. If given, the field of view also replaces that of the entity.
    Camera default_camera(Size size, std::optional<double> vertical_fov_radians = {}) const;

    /// Lights the scene by an equirectangular .hdr or .exr file, or by the built-in studio if `file` is empty.
    void set_environment(const std::filesystem::path& file, double intensity = 1, double rotation_radians = 0);

private:
    friend struct Internals;
    struct State;

    std::shared_ptr<State> state_;
};

}  // namespace oriel::inline v1
