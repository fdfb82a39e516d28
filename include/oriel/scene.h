#pragma once

#include <oriel/entity.h>
#include <oriel/settings.h>

#include <span>

namespace oriel::inline v1 {

/// How much a scene holds.
struct SceneSummary {
    std::uint64_t objects = 0;           ///< Things with an id. In a scene just loaded, the ids run from 1 to this.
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
    Entity owner;                 ///< The entity itself.
    Matrix copy_matrix{};         ///< From the space of that copy to the world's.
    std::uint32_t class_id = 0;   ///< What the classes picture shows for it.
    Entity class_owner;           ///< The entity or ancestor that has this class id; the entity itself if that is 0.
};

/// Where a ray meets a triangle.
struct RayHit {
    Entity entity;         ///< Whose triangle it is.
    std::uint32_t id = 0;  ///< As in the id picture.
    double distance = 0;   ///< In metres from the ray's origin.
    Vec3 position;         ///< In the world.
    Vec3 normal;           ///< Of the triangle: a unit vector on the ray's side.
};

/// A world of entities under an environment. It needs no device, and any number of engines can draw it. It may be
/// changed between any two frames, and an engine is then sent only what changed.
///
/// This is a handle: copies name the same scene, which lives until the last one goes. While no thread changes the
/// scene, its entities or their assets, several may call const functions and draw it at once.
class Scene {
public:
    /// An empty scene under the built-in studio light.
    Scene();

    /// The same, keeping `confine_to` and `allow` for all that is added to it.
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

    /// What was skipped or replaced while loading, such as a missing texture, and what is now wrong with its graphs.
    std::vector<std::string> warnings() const;

    /// The graphs that its entities use, each once.
    std::vector<MaterialGraph> material_graphs() const;

    /// Calls `Entity::bake_probe` for every probe.
    void bake_probes();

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

    /// Replaces the settings that `settings` returns and `save` writes.
    void set_settings(const Settings& settings);

    /// Writes a scene file (.json), whole or not at all. Models and environments are named by their paths. What has
    /// no file, such as a mesh made from arrays, is baked into a folder beside it: `name.assets` for `name.json`.
    /// The clock and poses set by the host are not saved. Throws rather than replace a file that was read as something
    /// other than a scene.
    void save(const std::filesystem::path& file) const;

    /// Another scene with the same entities, settings, environment and clock. The two share their assets, and nothing
    /// else: what is done to the entities of one, sculpting included, does not show in the other.
    Scene copy() const;

    /// What a scene file would hold under "settings" and "environment", with absolute paths.
    std::string to_json() const;

    /// Replaces both with such a text, whose paths are relative to `folder`. If it throws, nothing has changed.
    void update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});

    /// Adds an entity at the origin, with no components.
    Entity create(std::string_view name = {});

    /// Adds an entity from the snapshot of one of this scene's that has been destroyed. It has no parent, and takes
    /// that entity's place among the roots.
    Entity recreate(const EntitySnapshot& snapshot);

    /// Gives every object the id that it would have if the scene were saved and loaded again.
    void renumber();

    /// Every entity that has no parent, in the order in which they were created.
    std::vector<Entity> roots() const;

    /// The first entity with this name, by a search of them all. Throws if there is none.
    Entity find(std::string_view name) const;

    /// How many entities there are.
    std::size_t entity_count() const;

    /// Sets the transforms of many different entities, on all cores. If one is refused, none changes.
    void set_transforms(std::span<const Entity> entities, std::span<const Transform> transforms);

    /// Sets the clock that clips and material graphs go by, in seconds. Until it is first set, a model that has been
    /// given no clips stands in its rest pose; from then on it plays its default ones.
    void set_time(double seconds);

    /// The clock; 0 until it is set.
    double time() const;

    /// Remembers where everything is now, as what the motion picture of later stills is measured from. Without this,
    /// nothing in a still has moved. Real-time frames need no mark: they measure from the frame before.
    void mark_previous();

    /// The entities whose visible geometry has bounds that touch a box, or whose light reaches it.
    std::vector<Entity> query_box(const Bounds& box) const;

    /// The same, for a sphere.
    std::vector<Entity> query_sphere(const Vec3& center, double radius) const;

    /// The nearest visible triangle along a ray, at full detail, as posed, from either side and with no alpha test.
    std::optional<RayHit> cast_ray(const Ray& ray) const;

private:
    friend struct Internals;
    struct State;

    std::shared_ptr<State> state_;
};

}  // namespace oriel::inline v1
