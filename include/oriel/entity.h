#pragma once

#include <oriel/assets.h>
#include <oriel/camera.h>

#include <array>
#include <type_traits>

namespace oriel::inline v1 {

/// A punctual light. It takes its entity's position and direction, and none of its scale.
struct Light {
    LightType type = LightType::point;                         ///< Directional, point, spot or rectangle.
    Color color;                                               ///< Multiplies the intensity; from 0 to 1.
    float intensity = 1;                                       ///< In lux if directional, else in candela.
    float range = 0;                                           ///< The light's reach in metres; 0 is unlimited.
    float inner_cone_radians = 0;                              ///< A spot starts to fade at this angle from its axis.
    float outer_cone_radians = std::numbers::pi_v<float> / 4;  ///< A spot ends at this angle from its axis.
    bool casts_shadows = true;                                 ///< Whether geometry blocks the light.
    // The sizes soften traced shadows, and do not change how much light there is.
    float radius = 0;                 ///< The radius of a point or spot light, in metres.
    float angle_radians = 0;          ///< The angular diameter of a directional light. The sun's is 0.0093.
    std::array<float, 2> size{1, 1};  ///< The width and the height of a rectangle, in metres.

    std::uint32_t visibility_mask = all_visibility_layers;  ///< A bit for each visibility layer that it shines on.
};

/// A box around an entity, whose inside is lit by a capture of its surroundings in place of the sky. The box takes the
/// entity's position and rotation, but not its scale.
struct ReflectionProbe {
    Vec3 size{1, 1, 1};          ///< The size of the box, in metres.
    Vec3 capture_offset;         ///< The offset from the box's centre to the point of capture.
    float blend_distance = 0;    ///< The distance outside the box over which the probe fades out, in metres.
    float intensity = 1;         ///< Multiplies the probe's light.
    bool box_projection = true;  ///< If true, the capture is projected onto the box; if false, to infinity.
};

/// A box around an entity that projects a material down -Z onto opaque surfaces. Seen from +Z, its texture is upright.
struct Decal {
    Material material;            ///< Gives the base colour, alpha, normal texture and roughness. It cannot be a graph.
    Vec3 size{1, 1, 1};           ///< The size of the box in metres, before the entity's scale. Z is its depth.
    int order = 0;                ///< A decal with a higher order lies on top.
    float color_opacity = 1;      ///< How strongly the decal changes the colour; multiplies the alpha.
    float normal_opacity = 1;     ///< How strongly it changes the normal, if there is a normal texture.
    float roughness_opacity = 1;  ///< How strongly it changes the roughness.
    /// The angle between the decal's +Z axis and a surface's normal at which the decal starts to fade.
    float fade_start_radians = std::numbers::pi_v<float> / 3;
    /// The angle at which the decal has faded out completely.
    float fade_end_radians = std::numbers::pi_v<float> * 4 / 9;
};

/// Changes to an entity's materials that do not affect other entities with the same materials.
struct InstanceParameters {
    Color tint;                  ///< Multiplies the base colour; from 0 to 1.
    Color emission{0, 0, 0, 1};  ///< Is added to the emitted light, in nits.
};

/// The triangles of one part of an entity, and where they stand.
struct PlacedTriangles {
    std::vector<float> positions;        ///< Three numbers a vertex, in the part's own space.
    std::vector<std::uint32_t> indices;  ///< Three a triangle.
    std::vector<Matrix> matrices;        ///< From that space to the world's, for each of the entity's copies.
};

/// A part of a joint mask.
struct JointWeight {
    std::string node;  ///< A name from `Model::node_names`, which stands for the node's descendants too.
    float weight = 1;  ///< Multiplies the clip's weight on those nodes; from 0 to 1.
};

/// A clip that an entity plays. The clip's time is the scene's time multiplied by `speed`, plus `offset`.
struct Playback {
    std::string clip;   ///< A name from `Model::clips`.
    double weight = 1;  ///< The clip's share of a blend. The rest pose gets what the weights leave of 1.
    double speed = 1;   ///< The playback rate. 0 holds the clip at `offset`.
    double offset = 0;  ///< Is added to the clip's time, in seconds.
    bool loop = true;   ///< If false, the clip holds its first and last poses beyond its ends.
    /// The clips that are in step go round together, at the mean of their rates by weight, from the first one's offset.
    bool in_step = false;
    std::optional<std::array<double, 2>> fade_in;   ///< The scene's times between which the weight rises from 0.
    std::optional<std::array<double, 2>> fade_out;  ///< The scene's times between which the weight falls to 0.
    /// Unless this is empty, the clip moves only these joints, and lies over the clips that have no mask.
    std::vector<JointWeight> mask;
};

/// A point on the middle line of a spline.
struct CurvePoint {
    Vec3 position;     ///< In world space.
    double width = 0;  ///< The width of the strip there, in metres.
};

/// Decomposes a matrix, such as one from `Entity::node_matrix`, into position, rotation and scale. Any shear is lost.
Transform to_transform(const Matrix& matrix);

/// An entity's state at one moment, without its parent and children. A snapshot shares the entity's assets and terrain
/// tiles, so it is small. A default snapshot holds the state of a new entity.
class EntitySnapshot {
private:
    friend class Entity;
    friend class Scene;

    std::shared_ptr<const void> state_;
};

/// A thing in a scene: a transform, perhaps a parent, and components. Setters return the entity, so that they chain.
///
///     oriel::Entity ball = scene.create("ball").set_mesh(oriel::Mesh::sphere(), red).set_position({0, 1, 0});
///
/// This is a handle. Once the entity or its scene is destroyed, every function except `alive` and the comparisons
/// throws. A function that throws changes nothing. A chain of setters returns a reference to the handle that it began
/// with, so store the result by value.
class Entity {
public:
    /// True if the handle names an entity that still exists. A default handle names none.
    bool alive() const;
    /// Whether two handles name the same entity.
    bool operator==(const Entity&) const = default;
    /// Orders handles, for use in maps and sets.
    auto operator<=>(const Entity&) const = default;

    /// Removes the entity and all its descendants from the scene.
    void destroy();

    /// The entity's name, which need not be unique.
    std::string name() const;
    /// Renames the entity.
    Entity& set_name(std::string_view name);

    /// The transform from the entity's space to its parent's.
    Transform transform() const;
    /// Sets the transform. Throws if a value is not finite, or if the rotation is not a unit quaternion.
    Entity& set_transform(const Transform& transform);
    /// Sets the position, and keeps the rotation and scale.
    Entity& set_position(const Vec3& position);
    /// Sets the rotation, and keeps the position and scale.
    Entity& set_rotation(const Quaternion& rotation);
    /// Sets the scale, and keeps the position and rotation.
    Entity& set_scale(const Vec3& scale);
    /// Turns the entity's -Z axis toward a point in its parent's space, and its +Y toward the scene's up axis.
    Entity& look_at(const Vec3& target);
    /// Likewise, with its +Y toward `up`.
    Entity& look_at(const Vec3& target, const Vec3& up);
    /// The matrix from the entity's space to world space.
    Matrix world_matrix() const;
    /// The entity's origin in world space.
    Vec3 world_position() const;

    /// The entity's parent, or nothing for a root.
    std::optional<Entity> parent() const;
    /// The entity's children, in the order in which they were attached.
    std::vector<Entity> children() const;
    /// Attaches the entity to another of the same scene, or makes it a root. Its local transform is kept, and is now
    /// relative to the new parent. Throws if that would make a cycle.
    Entity& set_parent(const std::optional<Entity>& parent);

    /// The node of its parent's model that the entity follows, or nothing.
    std::optional<std::string> attachment() const;
    /// Has the entity follow a node or a joint of its parent's model, so that its transform is relative to that node.
    /// Passing nothing ends that. Throws if the parent has no such node.
    Entity& attach_to(const std::optional<std::string>& node);

    /// The entity whose nested scene has placed this one, or nothing. Saving keeps what is changed about such an entity
    /// in the holder's "changes", so a tool that copies entities by `to_json` leaves it out.
    std::optional<Entity> holder() const;

    /// Gives the entity a mesh, which replaces its geometry and materials but keeps its copies. Without a material, the
    /// mesh gets the default one.
    Entity& set_mesh(const Mesh& mesh, const std::optional<Material>& material = {});
    /// Gives the entity a model, with the model's lights and cameras. It replaces geometry as `set_mesh` does.
    Entity& set_model(const Model& model);
    /// The entity's model, even if a scene file loaded it. Returns nothing for a mesh or a shape.
    std::optional<Model> model() const;
    /// The triangles of each part of the entity's mesh or model, at full detail and in the current pose. Hidden nodes,
    /// terrain and scatter are left out.
    std::vector<PlacedTriangles> triangles() const;
    /// Removes the entity's mesh or model, along with its materials, copies and animation.
    Entity& remove_geometry();
    /// Repeats the entity's geometry at each of these transforms in its own space. Copies cost less than entities.
    Entity& set_copies(const std::vector<Transform>& copies);
    /// Overrides all the entity's materials with this one. Passing nothing restores its own materials.
    Entity& set_material(const std::optional<Material>& material);
    /// Overrides one material, by a name from `Model::material_names`. This has priority over the override of all.
    Entity& set_material(std::string_view name, const std::optional<Material>& material);
    /// The material variant that the entity shows, or nothing for its model's default materials.
    std::optional<std::string> variant() const;
    /// Chooses one of `Model::variant_names`, or none. Overrides from `set_material` have priority over the variant.
    Entity& set_variant(const std::optional<std::string>& name);
    /// The world-space bounding box of the entity's own geometry, or nothing if it has none. The box covers the current
    /// pose, and the furthest that material graphs may move vertices.
    std::optional<Bounds> bounds() const;

    /// The entity's tint and emission.
    InstanceParameters parameters() const;
    /// Sets the entity's tint and emission. Other entities with the same materials are not affected.
    Entity& set_parameters(const InstanceParameters& parameters);
    /// Four numbers that the entity's material graphs read as `instance_data`. They start as zeros.
    std::array<float, 4> data() const;
    /// Sets those four numbers. Other entities with the same graphs are not affected.
    Entity& set_data(const std::array<float, 4>& data);
    /// The entity's own visibility flag, regardless of its ancestors' flags.
    bool visible() const;
    /// Shows or hides the geometry, lights, probe and decal of the entity and of its descendants.
    Entity& set_visible(bool visible);
    /// The visibility layers that the entity's geometry is on, as bits. A new entity is on the first alone.
    std::uint32_t visibility_layers() const;
    /// Puts the entity's geometry on some layers. A camera shows it, and a light shines on it, if its `visibility_mask`
    /// has one of them. Its descendants are not affected.
    Entity& set_visibility_layers(std::uint32_t layers);
    /// True if the entity's geometry casts shadows.
    bool casts_shadows() const;
    /// Sets whether the entity's geometry casts shadows. Its descendants are not affected.
    Entity& set_casts_shadows(bool casts);

    /// The entity's own light, or nothing if it has none.
    std::optional<Light> light() const;
    /// Adds or changes the entity's light. Passing nothing removes it.
    Entity& set_light(const std::optional<Light>& light);
    /// The entities whose lights reach this entity's bounds.
    std::vector<Entity> touching_lights() const;
    /// The entities whose bounds this entity's lights reach.
    std::vector<Entity> lit_entities() const;

    /// The entity's reflection probe, or nothing if it has none.
    std::optional<ReflectionProbe> probe() const;
    /// Adds or changes the entity's probe. Passing nothing removes it. A probe is baked when it is first drawn, and
    /// when it is shown again after being hidden.
    Entity& set_probe(const std::optional<ReflectionProbe>& probe);
    /// Has the probe baked again before the next frame. Stills do this by themselves after any change to the scene.
    /// Throws if the entity has no probe.
    Entity& bake_probe();

    /// The entity's decal, or nothing if it has none.
    std::optional<Decal> decal() const;
    /// Adds or changes the entity's decal. Passing nothing removes it.
    Entity& set_decal(const std::optional<Decal>& decal);

    /// The entity's camera with its pose in world space, or nothing if it has none.
    std::optional<Camera> camera() const;
    /// Adds or changes the entity's camera. Passing nothing removes it. The entity supplies the pose, so the pose of
    /// `camera` is ignored. Throws if `camera` has a `field_of_view`.
    Entity& set_camera(const std::optional<Camera>& camera);

    /// Plays one clip of the entity's model in a loop, starting at the scene's current time.
    Entity& play(std::string_view clip);
    /// Plays a blend of clips. With an empty list, the model stands in its rest pose. Clips that are in step, and
    /// give no offset, go on from where those that were in step stand now.
    Entity& set_animation(const std::vector<Playback>& clips);
    /// Fades a clip in over some seconds from the scene's current time, while the clips with the same mask fade out.
    /// The clip starts at its `offset`, or if it is in step, where those clips are in their round.
    Entity& cross_fade(const Playback& clip, double seconds);
    /// The clips that the entity plays: those that it was given, or else its model's default clips.
    std::vector<Playback> animation() const;
    /// A node's transform relative to its parent node, in the current pose.
    Transform node_transform(std::string_view node) const;
    /// A node's morph weights in the current pose, one for each target.
    std::vector<float> morph_weights(std::string_view node) const;
    /// Overrides a node's transform relative to its parent node, whatever the clips give. Passing nothing returns the
    /// node to the clips.
    Entity& set_node_transform(std::string_view node, const std::optional<Transform>& transform);
    /// Overrides a node's morph weights, with one for each target. An empty list returns them to the clips.
    Entity& set_morph_weights(std::string_view node, const std::vector<float>& weights);
    /// Sets one joint of a robot, in radians or metres. This is saved, in the key "joints".
    Entity& set_joint(std::string_view joint, double position);
    /// Sets all the joints of a robot, in the order of `Model::robot_joints`.
    Entity& set_joints(const std::vector<double>& positions);
    /// The position of each of a robot's joints, in that order. They begin at 0.
    std::vector<double> joint_positions() const;
    /// The matrix from a node's space to world space, in the current pose.
    Matrix node_matrix(std::string_view node) const;
    /// Shows or hides the meshes and lights of a node and its descendants. This is saved, in the key "nodes".
    Entity& set_node_visible(std::string_view node, bool visible);
    /// Gives a node and its descendants a class, in place of the entity's. 0 takes it away. This is saved too.
    Entity& set_node_class_id(std::string_view node, std::uint32_t id);

    /// The middle line of the entity's spline, as the ends of straight segments. It is empty without a spline.
    std::vector<CurvePoint> curve() const;

    /// Adds a component with its default values, unless the entity already has it. The name is a key that
    /// `built_in_components` lists, such as "light", "fog" or "water", or one that `register_component` has declared.
    Entity& add_component(std::string_view name);
    /// True if the entity has the named component, which is one that `add_component` accepts.
    bool has_component(std::string_view name) const;
    /// Removes the named component, if the entity has it.
    Entity& remove_component(std::string_view name);
    /// Sets a field of a named component, or any other key of a scene file's entity, from text as `Settings::set` does.
    /// The path is one such as "health.points", "override.roughness" or "tracks". Adds the component if necessary.
    Entity& set(std::string_view path, std::string_view value);
    /// Sets a numeric or boolean field of a named component.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Entity& set(std::string_view path, Number value) {
        return set_number(path, static_cast<double>(value));
    }
    /// Returns a field of a named component or another key, as text that `set` accepts. Throws if the entity lacks the
    /// component.
    std::string get(std::string_view path) const;

    /// The entity's metadata as JSON text, which is empty if it has none.
    std::string metadata() const;
    /// Gives the entity any JSON value, which Oriel only keeps and saves. Empty text removes it.
    Entity& set_metadata(std::string_view json);

    /// The entity's own class id, which is 0 until it is set.
    std::uint32_t class_id() const;
    /// Sets the id that `Output::classes` shows for the entity, and for its descendants that have no class of their
    /// own.
    Entity& set_class_id(std::uint32_t id);

    /// The graphs that the entity's materials and its scatter use. Each is listed once.
    std::vector<MaterialGraph> material_graphs() const;

    /// Returns the entity as a scene file would hold it, without "children" and with absolute paths. An asset that has
    /// no file gets a special path, which only `update` of this entity in its current state can resolve.
    std::string to_json() const;
    /// Replaces everything that `to_json` returns with the given text, whose paths are relative to `folder`. Files that
    /// the entity already uses are not read again, and a terrain keeps its sculpting and paint. The scene's
    /// `confine_to` and `allow` apply as well as those of `options`. If "scene" or "changes" differ, the entities of
    /// the nested scene are destroyed and placed anew.
    Entity& update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});

    /// The reason why the entity is a placeholder, or nothing if it is not one. With `SceneOptions::placeholders`, an
    /// entity that cannot be loaded shows as a box, and keeps its keys for `to_json` and for saving. A successful
    /// `update` makes it an ordinary entity. With the same option, a failed `update` of a placeholder keeps the new
    /// keys and does not throw.
    std::optional<std::string> load_error() const;

    /// Records the entity's state, for undoing or duplicating.
    EntitySnapshot snapshot() const;
    /// Gives the entity the state in a snapshot, which may come from any entity of any scene. No file is read, and no
    /// child comes or goes: the entities of a nested scene have snapshots of their own, like any other children.
    Entity& restore(const EntitySnapshot& snapshot);

private:
    friend struct Internals;
    friend struct std::hash<Entity>;
    struct Anchor;

    Entity& set_number(std::string_view path, double value);

    std::shared_ptr<const Anchor> anchor_;
    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

}  // namespace oriel::inline v1

/// So that entities can be the keys of hash tables.
template <>
struct std::hash<oriel::Entity> {
    std::size_t operator()(const oriel::Entity& entity) const noexcept {
        return std::hash<const void*>()(entity.anchor_.get()) * 31 + entity.index_;
    }
};
