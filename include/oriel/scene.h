#pragma once

#include <oriel/entity.h>
#include <oriel/settings.h>

#include <span>

namespace oriel::inline v1 {

/// How much a scene holds.
struct SceneSummary {
    std::uint64_t objects = 0;           ///< Things that have an id. In a freshly loaded scene, ids run from 1 to this.
    std::uint64_t instances = 0;         ///< Placed meshes. An object has one for each of its materials.
    std::uint64_t triangles = 0;         ///< The triangles of all instances, at full detail.
    std::uint64_t meshes = 0;            ///< Distinct meshes.
    std::uint64_t unique_triangles = 0;  ///< The triangles of the distinct meshes.
    std::uint64_t materials = 0;         ///< Distinct materials in use.
    std::uint64_t textures = 0;          ///< Distinct textures in use.
    std::uint64_t lights = 0;            ///< Punctual lights.
    std::uint64_t geometry_bytes = 0;    ///< The size of the distinct meshes, with all levels of detail.
    std::uint64_t texture_bytes = 0;     ///< The size of the distinct textures, with their mips.
};

/// What a value of the id picture names: one node of one copy of an entity's model.
struct SceneObject {
    std::string entity;           ///< The entity's name; empty if the scene is a single model file.
    std::string node;             ///< The node's name in the model file; empty for a shape.
    std::uint32_t copy = 0;       ///< The index among the entity's copies, or the number of a scattered instance.
    std::uint32_t node_copy = 0;  ///< The index among the node's own GPU instances.
    Entity owner;                 ///< The entity itself.
    Matrix copy_matrix{};         ///< The matrix from that copy's space to world space.
    std::uint32_t class_id = 0;   ///< The value that the classes picture shows for the object.
    Entity class_owner;           ///< The entity or ancestor that has this class id, or `owner` if the id is 0.
    std::string class_node;       ///< The node of the owner's model that has this class id; empty if an entity has it.
};

/// Where a ray meets a triangle.
struct RayHit {
    Entity entity;         ///< The entity that the triangle belongs to.
    std::uint32_t id = 0;  ///< The object's value in the id picture.
    double distance = 0;   ///< The distance from the ray's origin, in metres.
    Vec3 position;         ///< The point that was hit, in world space.
    Vec3 normal;           ///< The triangle's unit normal, on the side that the ray came from.
};

/// How much one call of `Scene::stream` does.
struct StreamOptions {
    std::uint32_t entities = 128;  ///< The most entities that it adds or removes.
    bool wait = false;             ///< If true, it does all that is due, however long that takes.
};

/// A world of entities under an environment. It needs no device, and any number of engines can draw it. It may be
/// changed between any two frames, and an engine is then sent only what changed.
///
/// This is a handle: copies name the same scene, which lives until the last one goes. While no thread changes the
/// scene, its entities or their assets, several may call const functions and draw it at once.
class Scene {
public:
    /// Makes an empty scene, lit by the built-in studio.
    Scene();

    /// Makes an empty scene that applies `confine_to` and `allow` to everything that is added to it.
    explicit Scene(const SceneOptions& options);

    /// Loads a scene file (.json), or a model (.gltf, .glb or .oriel) as a scene of its own.
    static Scene load(const std::filesystem::path& file, const SceneOptions& options = {});

    /// Loads a scene from the text of a scene file, whose paths are relative to `folder`. Text without a "format" has
    /// the latest one.
    static Scene parse(std::string_view json, const std::filesystem::path& folder = {},
                       const SceneOptions& options = {});

    /// The JSON Schema of scene files.
    static std::string schema();

    /// A Markdown page with every key of a scene file.
    static std::string reference();

    /// Messages about what was skipped or replaced while loading, such as a missing texture, and about current faults
    /// in the scene's material graphs.
    std::vector<std::string> warnings() const;

    /// The graphs that the scene's entities use. Each is listed once.
    std::vector<MaterialGraph> material_graphs() const;

    /// Calls `Entity::bake_probe` for every probe.
    void bake_probes();

    /// The unit vector that points up: +Y or +Z. It never changes.
    Vec3 up() const;

    /// Counts what the scene holds.
    SceneSummary summary() const;

    /// The bounding box of all geometry, or nothing if there is none.
    std::optional<Bounds> bounds() const;

    /// Looks up a value of the id picture. Returns nothing for 0, or for an id that is not in use.
    std::optional<SceneObject> object(std::uint32_t id) const;

    /// The scene's settings: the defaults, with those of the scene file applied.
    Settings settings() const;

    /// The names of the cameras of the scene and its models, in file order. An unnamed camera is called by its index.
    std::vector<std::string> camera_names() const;

    /// The camera with this name or index. Throws if there is none.
    Camera camera(std::string_view name) const;

    /// Returns a camera with a three-quarter view, in which the geometry fills a picture of this size.
    Camera framing_camera(Size size, double vertical_fov_radians = Camera{}.vertical_fov_radians) const;

    /// Returns the scene's first camera entity, or else the framing camera. Those of models and nested scenes do not
    /// count. If `vertical_fov_radians` is given, it replaces the field of view of either one.
    Camera default_camera(Size size, std::optional<double> vertical_fov_radians = {}) const;

    /// Lights the scene by an equirectangular .hdr or .exr file, or by the built-in studio if `file` is empty.
    void set_environment(const std::filesystem::path& file, double intensity = 1, double rotation_radians = 0);
    /// Lights the scene by an equirectangular image of radiance. Bytes are read as sRGB, and alpha is ignored.
    void set_environment_image(const ImageArray& image, double intensity = 1, double rotation_radians = 0);

    /// Replaces the settings that `settings` returns and `save` writes.
    void set_settings(const Settings& settings);

    /// Writes a scene file (.json), completely or not at all. Models and environments are named by their paths. An
    /// asset that has no file, such as a mesh made from arrays, is baked into the folder `name.assets` beside
    /// `name.json`. The clock and poses set by the host are not saved. Throws rather than replace a file that was read
    /// as something other than a scene.
    void save(const std::filesystem::path& file) const;

    /// Returns a new scene with the same entities, settings, environment and clock. The two scenes share only their
    /// assets, so changes to the entities of one, including sculpting, do not show in the other.
    Scene copy() const;

    /// Returns the "settings" and "environment" keys of a scene file for this scene, with absolute paths.
    std::string to_json() const;

    /// Replaces the settings and the environment from text in the form of `to_json`, whose paths are relative to
    /// `folder`. If it throws, nothing has changed.
    void update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});

    /// Adds an entity at the origin, with no components.
    Entity create(std::string_view name = {});

    /// Brings back a destroyed entity of this scene from its snapshot. The new entity has no parent, and takes the old
    /// one's place among the roots.
    Entity recreate(const EntitySnapshot& snapshot);

    /// Gives every object the id that it would have if the scene were saved and loaded again.
    void renumber();

    /// Every entity that has no parent, in the order in which they were created.
    std::vector<Entity> roots() const;

    /// Returns the first entity with this name, by a linear search. Throws if there is none.
    Entity find(std::string_view name) const;

    /// How many entities there are.
    std::size_t entity_count() const;

    /// Sets the transforms of many distinct entities, on all cores. If one entity or value is refused, no entity
    /// changes. It is fastest if the entities are sorted.
    void set_transforms(std::span<const Entity> entities, std::span<const Transform> transforms);
    /// Works as `set_transforms` does, and keeps the rotations and scales.
    void set_positions(std::span<const Entity> entities, std::span<const Vec3> positions);
    /// Works as `set_transforms` does, and keeps the positions and scales.
    void set_rotations(std::span<const Entity> entities, std::span<const Quaternion> rotations);
    /// Works as `set_transforms` does, and keeps the positions and rotations.
    void set_scales(std::span<const Entity> entities, std::span<const Vec3> scales);

    /// Sets the clock that drives clips and material graphs, in seconds. Until the clock is first set, a model that has
    /// been given no clips stands in its rest pose. From then on, it plays its default clips.
    void set_time(double seconds);

    /// The clock in seconds, which is 0 until it is set.
    double time() const;

    /// Records the current state as the one from which later stills measure motion, for motion vectors and for the
    /// shutter. Without this call, nothing in a still has moved. Real-time frames measure from the previous frame.
    void mark_previous();

    /// Streams the nested scenes that have a "stream" key in and out around some eyes. Call it once for each frame.
    /// Files are read in the background, and what has been changed about an entity comes back with it. Returns true
    /// while any scene is on its way. If one cannot be loaded, it throws once, and that scene stays out.
    bool stream(std::span<const Vec3> eyes, const StreamOptions& options = {});
    /// Streams around one eye.
    bool stream(const Vec3& eye, const StreamOptions& options = {}) { return stream({&eye, 1}, options); }

    /// The entities whose visible geometry has bounds that touch a box, or whose light reaches it.
    std::vector<Entity> query_box(const Bounds& box) const;

    /// The entities whose visible geometry has bounds that touch a sphere, or whose light reaches it.
    std::vector<Entity> query_sphere(const Vec3& center, double radius) const;

    /// Finds the nearest visible triangle along a ray, at full detail and in the current pose. Both sides of a triangle
    /// count, and alpha tests are ignored.
    std::optional<RayHit> cast_ray(const Ray& ray) const;

private:
    friend struct Internals;
    struct State;

    std::shared_ptr<State> state_;
};

}  // namespace oriel::inline v1
