#pragma once

#include <oriel/assets.h>
#include <oriel/camera.h>

#include <type_traits>

namespace oriel::inline v1 {

/// A punctual light. It takes its entity's position and direction, and none of its scale.
struct Light {
    LightType type = LightType::point;                         ///< Its kind.
    Color color;                                               ///< Multiplies the intensity; from 0 to 1.
    float intensity = 1;                                       ///< In lux if directional, else in candela.
    float range = 0;                                           ///< Where it ends, in metres; 0 is never.
    float inner_cone_radians = 0;                              ///< From a spot's axis to where it starts to fade.
    float outer_cone_radians = std::numbers::pi_v<float> / 4;  ///< And to where it ends.
    bool casts_shadows = true;                                 ///< Whether geometry blocks it.
};

/// A box around its entity, whose inside is lit by a picture of its surroundings in place of the sky. It takes its
/// entity's position and rotation, and none of its scale.
struct ReflectionProbe {
    Vec3 size{1, 1, 1};          ///< In metres.
    Vec3 capture_offset;         ///< From the box's centre to where the picture is taken.
    float blend_distance = 0;    ///< How far outside the box it fades out, in metres.
    float intensity = 1;         ///< Multiplies its light.
    bool box_projection = true;  ///< The picture lies on the box's walls; if false, infinitely far away.
};

/// A box around its entity that projects a material down -Z onto opaque surfaces. Seen from +Z, it is upright.
struct Decal {
    Material material;            ///< Gives the base colour, alpha, normal texture and roughness. Not a graph.
    Vec3 size{1, 1, 1};           ///< In metres, before the entity's scale; Z is its depth.
    int order = 0;                ///< A higher one lies on top.
    float color_opacity = 1;      ///< Multiplies the alpha, for the colour.
    float normal_opacity = 1;     ///< Likewise for the normal, if there is a normal texture.
    float roughness_opacity = 1;  ///< Likewise for the roughness.
    /// From its +Z to the normal of a surface on which it starts to fade.
    float fade_start_radians = std::numbers::pi_v<float> / 3;
    /// And to that of one on which it is gone.
    float fade_end_radians = std::numbers::pi_v<float> * 4 / 9;
};

/// What one entity adds to the materials that it shares with others.
struct InstanceParameters {
    Color tint;                  ///< Multiplies the base colour; from 0 to 1.
    Color emission{0, 0, 0, 1};  ///< Is added to the light given off, in nits.
};

/// A clip that an entity plays. Its own time is the scene's times `speed`, plus `offset`.
struct Playback {
    std::string clip;   ///< A name from `Model::clips`.
    double weight = 1;  ///< Its share of a blend. Weights under 1 in all leave the rest to the rest pose.
    double speed = 1;   ///< 0 holds it at `offset`.
    double offset = 0;  ///< In seconds.
    bool loop = true;   ///< If false, it holds its first and last poses beyond its ends.
};

/// The parts of a matrix, such as one from `Entity::node_matrix`. Any shear is lost.
Transform to_transform(const Matrix& matrix);

/// All that an entity had at one time, but its parent and its children. It shares the entity's assets and the tiles of
/// its terrain, so it is small. The default is that of a new entity.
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
/// This is a handle. Once the entity or its scene is destroyed, every function throws but `alive` and comparison. A
/// function that throws changes nothing. A chain ends in a reference to its first handle, so keep a copy of it.
class Entity {
public:
    /// Whether it names an entity that still exists. A default handle does not.
    bool alive() const;
    /// Whether two handles name the same entity.
    bool operator==(const Entity&) const = default;
    /// An order, for maps and sets.
    auto operator<=>(const Entity&) const = default;

    /// Removes it and all its descendants from the scene.
    void destroy();

    /// Need not be unique.
    std::string name() const;
    /// Renames it.
    Entity& set_name(std::string_view name);

    /// From its own space to its parent's.
    Transform transform() const;
    /// Moves it. Throws if a value is not finite, or the rotation is not of length 1.
    Entity& set_transform(const Transform& transform);
    /// Sets that part of the transform alone.
    Entity& set_position(const Vec3& position);
    /// Likewise.
    Entity& set_rotation(const Quaternion& rotation);
    /// Likewise.
    Entity& set_scale(const Vec3& scale);
    /// Turns its -Z toward a point in its parent's space.
    Entity& look_at(const Vec3& target, const Vec3& up = {0, 1, 0});
    /// From its own space to the world's.
    Matrix world_matrix() const;
    /// Its origin, in the world.
    Vec3 world_position() const;

    /// Nothing for a root.
    std::optional<Entity> parent() const;
    /// In the order in which they were attached.
    std::vector<Entity> children() const;
    /// Attaches it to an entity of the same scene, or makes it a root. Its transform is kept, and so now counts from
    /// the new parent. Throws if that would make a cycle.
    Entity& set_parent(const std::optional<Entity>& parent);

    /// Gives it a mesh, in place of any geometry and materials that it had; its copies stay. With no material, it gets
    /// the default one.
    Entity& set_mesh(const Mesh& mesh, const std::optional<Material>& material = {});
    /// Likewise gives it a model, with its lights and cameras.
    Entity& set_model(const Model& model);
    /// The model that it shows, also one from a scene file; nothing for a mesh or a shape.
    std::optional<Model> model() const;
    /// Takes away its mesh or model, and with it its materials, copies and animation.
    Entity& remove_geometry();
    /// Repeats its geometry at each of these transforms in its own space, at less cost than as many entities.
    Entity& set_copies(const std::vector<Transform>& copies);
    /// Draws all of its geometry with this material; with nothing, with its own materials again.
    Entity& set_material(const std::optional<Material>& material);
    /// The same for just the parts that have one of `Model::material_names`. This goes before the above.
    Entity& set_material(std::string_view name, const std::optional<Material>& material);
    /// The variant of its model that it shows; nothing for the model's usual materials.
    std::optional<std::string> variant() const;
    /// Chooses one of `Model::variant_names`, or none. What `set_material` has set goes before it.
    Entity& set_variant(const std::optional<std::string>& name);
    /// A box around its own geometry as posed, and as far as its graphs may move it, in the world; nothing if it has
    /// none.
    std::optional<Bounds> bounds() const;

    /// What it adds to its materials.
    InstanceParameters parameters() const;
    /// Changes that, at no cost to the entities that share them.
    Entity& set_parameters(const InstanceParameters& parameters);
    /// Four numbers that its material graphs can read; at first, zeros.
    std::array<float, 4> data() const;
    /// Changes them, at the same small cost.
    Entity& set_data(const std::array<float, 4>& data);
    /// Its own flag, whatever its ancestors' are.
    bool visible() const;
    /// False hides its geometry, lights, probe and decal, and those of its descendants.
    Entity& set_visible(bool visible);
    /// Whether its geometry counts as a caster of shadows.
    bool casts_shadows() const;
    /// Changes that, for itself alone.
    Entity& set_casts_shadows(bool casts);

    /// Its own light; nothing if it has none.
    std::optional<Light> light() const;
    /// Adds, changes or, with nothing, removes its light.
    Entity& set_light(const std::optional<Light>& light);
    /// The entities with a light that reaches its bounds.
    std::vector<Entity> touching_lights() const;
    /// The entities whose bounds its lights reach.
    std::vector<Entity> lit_entities() const;

    /// Its reflection probe; nothing if it has none.
    std::optional<ReflectionProbe> probe() const;
    /// Adds, changes or, with nothing, removes its probe. Its picture is taken when it is first drawn or shown again.
    Entity& set_probe(const std::optional<ReflectionProbe>& probe);
    /// Has that picture taken again before the next frame; stills do so after any change. Throws if it has no probe.
    Entity& bake_probe();

    /// Its decal; nothing if it has none.
    std::optional<Decal> decal() const;
    /// Adds, changes or, with nothing, removes its decal.
    Entity& set_decal(const std::optional<Decal>& decal);

    /// Its camera, placed in the world; nothing if it has none.
    std::optional<Camera> camera() const;
    /// Adds, changes or, with nothing, removes its camera. The pose is the entity's: that of `camera` is ignored.
    /// Throws if it has a `field_of_view`.
    Entity& set_camera(const std::optional<Camera>& camera);

    /// Plays one clip of its model in a loop, from its start at the scene's present time.
    Entity& play(std::string_view clip);
    /// Plays a blend of clips. With none, it stands in its rest pose.
    Entity& set_animation(const std::vector<Playback>& clips);
    /// What it plays: what it was given, or else its model's default clips.
    std::vector<Playback> animation() const;
    /// From a node's space to its parent node's, as posed now.
    Transform node_transform(std::string_view node) const;
    /// A node's morph weights as posed now: one for each target.
    std::vector<float> morph_weights(std::string_view node) const;
    /// Sets a node's whole transform to its parent node, over whatever clips say; with nothing, leaves it to them
    /// again.
    Entity& set_node_transform(std::string_view node, const std::optional<Transform>& transform);
    /// The same for the weights of a node's morph targets, one for each; with none, leaves them to the clips again.
    Entity& set_morph_weights(std::string_view node, const std::vector<float>& weights);
    /// From the space of a node, as posed now, to the world's: where to put a sword.
    Matrix node_matrix(std::string_view node) const;

    /// Adds a component with its defaults, unless it is there: "fog", "water", "particles", "post_volume", "billboard",
    /// "text", "ui", or one that `register_component` has declared.
    Entity& add_component(std::string_view name);
    /// Whether it has such a component.
    bool has_component(std::string_view name) const;
    /// Removes one, if it is there.
    Entity& remove_component(std::string_view name);
    /// Sets a field of such a component, as `Settings::set` does, by a path such as "health.points". Adds the
    /// component if need be.
    Entity& set(std::string_view path, std::string_view value);
    /// Sets a number or a flag.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Entity& set(std::string_view path, Number value) {
        return set_number(path, static_cast<double>(value));
    }
    /// A field, as text that `set` takes. Throws if the entity lacks the component.
    std::string get(std::string_view path) const;

    /// Its own class id; 0 until it is set.
    std::uint32_t class_id() const;
    /// `Output::classes` shows it for the entity, and for those of its descendants that have none of their own.
    Entity& set_class_id(std::uint32_t id);

    /// The graphs that its materials use, and those of its scatter, each once.
    std::vector<MaterialGraph> material_graphs() const;

    /// What a scene file would hold of it, without "children" and with absolute paths. An asset that has no file gets
    /// a path that only `update` of this entity, as it is now, can follow.
    std::string to_json() const;
    /// Replaces all that with such a text, whose paths are relative to `folder`. No file that it already uses is read
    /// again, and a terrain keeps what has been sculpted and painted. The scene's `confine_to` and `allow` apply too.
    Entity& update(std::string_view json, const std::filesystem::path& folder = {}, const SceneOptions& options = {});

    /// Why it is a placeholder; nothing if it is not one. With `SceneOptions::placeholders`, an entity that cannot be
    /// loaded shows as a box, and keeps its keys for `to_json` and for saving. An `update` that loads ends that. With
    /// the same option, an update of a placeholder that still does not load keeps the new keys, and does not throw.
    std::optional<std::string> load_error() const;

    /// For undoing and for duplicating.
    EntitySnapshot snapshot() const;
    /// Makes it as a snapshot says, which may be of any entity of any scene. It reads no file.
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
