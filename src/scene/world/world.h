// The entities of a scene. An edit only stores a value and marks it; `settle` derives what follows, on all cores.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "proxy/settings/settings_handle.h"
#include "scene/assets/gradient_sky.h"
#include "scene/world/huge_pages.h"
#include "scene/world/landform.h"
#include "scene/world/light_set.h"
#include "scene/world/node.h"
#include "scene/world/transform_edits.h"

namespace oriel::scene {

/// How far from the origin anything may reach, in metres. Squared distances stay within the range of a float.
constexpr double max_reach = 1e18;

/// The changes of a world since one reader last cleared them.
struct Subscription {
    ChangeLog entities;
    ChangeLog lights;     // by slot
    ChangeLog disturbed;  // the lights in whose reach a caster of shadows has come, gone, moved or changed
    bool environment = true;
    std::vector<std::weak_ptr<const FlatModel>> coming;  // models that entities will soon show
};

/// An entity as it stood when `World::mark_previous` was called.
struct PreviousState {
    uint generation = 0;
    dmat4 world_from_entity{1};
    std::shared_ptr<const FlatModel> flat;
    std::unique_ptr<ModelPose> model_pose;  // null for the rest pose
    std::shared_ptr<const Copies> copies;
};

/// A world as it stood then. It is empty if that has never been called.
struct PreviousWorld {
    std::optional<double> time;
    std::vector<PreviousState> entities;
    std::vector<std::optional<PlacedLight>> lights;  // by slot
    Box bounds;
};

class World {
public:
    std::string source = "the scene";  // the name that errors give the scene
    const std::shared_ptr<RenderSettings> settings = make_default_settings();
    std::vector<std::string> warnings;
    std::string schema;                 // the "$schema" key of the scene's file
    std::filesystem::path schema_file;  // the file that it names, if that declares a host's keys
    bool is_streaming = false;          // nested scenes that have a "stream" wait to be streamed in
    // The folders of LoadOptions, which apply to every file that is loaded into the world.
    std::filesystem::path confine_to;
    std::vector<std::filesystem::path> allow;
    bool has_placeholders = false;  // files that cannot be loaded are stood in for, or skipped
    std::filesystem::path environment_file;
    std::optional<GradientSky> environment_gradient;  // in place of a file
    /// Held from `settle` to the last reading of what it derives, so that threads that only read may share a world.
    std::mutex mutex;

    /// Orders entities as they were created, whichever indices they were given.
    struct ByCreation {
        const World* world;
        bool operator()(uint a, uint b) const {
            return std::pair(world->serial(a), a) < std::pair(world->serial(b), b);
        }
    };
    using EntitySet = std::set<uint, ByCreation>;

    /// Creates an entity. Given the `serial` of a destroyed entity, it takes that one's place in the order of creation.
    uint create(std::string_view name = {}, std::uint64_t serial = 0);
    /// Destroys an entity and its descendants.
    void destroy(uint entity);

    uint entity_count() const { return entity_count_; }
    /// Every entity's index, whether it is living or not, is below this number.
    uint end() const { return uint(boxes_.size()); }
    const Node& operator[](uint entity) const { return (*pages_[entity / page_nodes])[entity % page_nodes]; }
    /// Starts fetching a node that a loop will soon come to.
    void prefetch(uint entity) const {
        const Node& soon = (*this)[entity];
        __builtin_prefetch(&soon);
        __builtin_prefetch(&soon.extras);
    }
    /// Adds a warning, unless the world already has the same one.
    void warn(std::string warning);
    /// Returns the words by which messages name an entity.
    std::string label(uint entity) const;

    /// Returns Node::generation without touching the node, since a million nodes are far more than a cache holds.
    uint generation(uint entity) const { return generations_[entity]; }

    /// An entity's number in the order of creation, counted from 1.
    std::uint64_t serial(uint entity) const { return serials_[entity]; }
    /// True while no index has been reused, so that the indices are in the order of creation.
    bool has_reused_no_index() const { return !has_reused_index_; }
    /// The entities without a parent, in the order of their creation.
    std::vector<uint> roots() const;
    /// An entity's children, in the order in which they were attached.
    std::vector<uint> children(uint entity) const;
    /// All entities in the order of a scene file: root by root, and each entity before its children.
    std::vector<uint> in_scene_order() const;
    void sort_in_scene_order(std::vector<uint>& entities) const;

    // These setters touch no node. They append to lists, which are later applied to the nodes on all cores.
    void set_position(uint entity, const dvec3& position) {
        edits_.add(entity, TransformEdits::position, position);
        limit_edits();
    }
    void set_rotation(uint entity, const dvec4& rotation) {
        edits_.add_rotation(entity, rotation);
        limit_edits();
    }
    void set_scale(uint entity, const dvec3& scale) {
        edits_.add(entity, TransformEdits::scale, scale);
        limit_edits();
    }
    /// Returns an entity's transform, after applying the pending edits. It takes the mutex.
    LocalTransform transform(uint entity);

    /// Marks an entity as moved, and returns its transform for the caller to change.
    LocalTransform& move(uint entity);
    /// Calls `change(i, transform)` for each of many entities, on all cores. Throws if one is listed twice.
    void move_all(std::span<const uint> entities, const std::function<void(std::size_t, LocalTransform&)>& change);
    /// Scatters choose the meshes that they stand on by name, so renaming an entity marks it as changed.
    void set_name(uint entity, std::string_view name);
    void set_parent(uint entity, uint parent);
    /// Moves an entity among its siblings.
    void put_before(uint entity, uint sibling);
    void set_visible(uint entity, bool visible);
    void set_casts_shadows(uint entity, bool casts);
    void set_parameters(uint entity, vec3 tint, vec3 emission);
    void set_data(uint entity, vec4 data);
    void set_class_id(uint entity, uint id);
    void set_visibility_layers(uint entity, uint layers);
    /// Has an entity follow a node of its parent's model. While there is no such node, it follows the parent itself.
    void set_attachment(uint entity, std::string_view node);
    /// The tracks' nodes must be those of the entity's model. The entity's present values become its own.
    void set_tracks(uint entity, std::shared_ptr<const Tracks> tracks);
    /// The edits must be of the entity's model. Null removes them.
    void set_node_edits(uint entity, std::shared_ptr<const NodeEdits> edits);
    /// Only stores the record of a nested scene: scene/nest places and removes its entities.
    void set_nest(uint entity, std::shared_ptr<const Nest> nest);
    /// Tells renderers that an entity will soon show a model, so that they can upload it gradually.
    void announce(const std::shared_ptr<const FlatModel>& model);
    /// Makes an entity a placeholder. Null makes it an ordinary entity again, as a new mesh renderer does.
    void set_placeholder(uint entity, std::shared_ptr<const Placeholder> placeholder);
    /// A new model drops the entity's animation. Removing the mesh renderer drops its copies too.
    void set_mesh_renderer(uint entity, const std::optional<MeshRenderer>& mesh_renderer);
    void set_copies(uint entity, std::shared_ptr<const Copies> copies);
    /// Null removes the landform. Throws if the entity has a mesh renderer.
    void set_landform(uint entity, std::shared_ptr<const Landform> landform);
    /// Adds or replaces a component, whose value must be of the struct that `type` was defined from. Null removes it.
    void set_component(uint entity, const ComponentType& type, std::shared_ptr<const void> value);
    template <class C>
    void set_component(uint entity, C value) {
        set_component(entity, C::component_type, std::make_shared<const C>(std::move(value)));
    }
    /// Gives a component that the entity has a new stamp, so that renderers treat it as newly added.
    void restamp_component(uint entity, const ComponentType& type);
    /// Returns the animator of an entity with a mesh renderer, for the caller to change its layers or its host pose.
    Animator& animate(uint entity);
    /// Returns an entity's extras, and makes them if need be. Change only users' values this way: nothing is marked.
    Extras& extras(uint entity);
    void set_time(double seconds);
    void set_environment(const Environment& environment);
    /// Only for a world without entities.
    void set_z_up(bool is_z_up);
    void mark_previous();

    bool is_z_up() const { return environment_.is_z_up; }
    dvec3 up() const { return up_vector(is_z_up()); }

    double time() const { return time_.value_or(0); }
    bool has_time() const { return time_.has_value(); }
    const Environment& environment() const { return environment_; }
    const MeshRendererTable& mesh_renderers() const { return mesh_renderers_; }
    const FrozenMeshRenderer& mesh_renderer(uint entity) const {
        return mesh_renderers_[(*this)[entity].mesh_renderer.index].frozen;
    }
    /// Returns an entity's model, or null if it has no mesh renderer.
    const FlatModel* flat(uint entity) const;
    /// The entities with a camera, or with a model that has lights or cameras.
    const std::set<uint>& fixture_holders() const { return fixture_holders_; }
    /// Returns an entity's landform, or null.
    const std::shared_ptr<const Landform>& landform(uint entity) const;
    const EntitySet& landform_holders() const { return landform_holders_; }
    /// The entities that have a component of this type, shown or not.
    const EntitySet& holders(const ComponentType& type) const;
    template <class C>
    const EntitySet& holders() const {
        return holders(C::component_type);
    }
    /// The entities with a component whose type has bounds.
    const EntitySet& bounded_holders() const { return bounded_holders_; }
    const EntitySet& placeholders() const { return placeholders_; }
    const EntitySet& attached() const { return attached_; }
    const EntitySet& nest_holders() const { return nest_holders_; }
    /// The node of its parent's model that an entity follows, or nothing.
    std::optional<uint> socket_of(uint entity) const;
    /// True if an entity names a node that its parent lacks. A placeholder may have any.
    bool is_attached_to_nothing(uint entity) const;
    /// Throws if it does, and says which nodes there are.
    void check_attachment(uint entity) const;
    /// True if an entity's mesh renderer comes with one of its components.
    bool has_component_geometry(uint entity) const;

    /// Gives out all object ids anew, in the order that loading would.
    void renumber_all();
    /// Gives a new copy of a settled world the object ids of that. `twins` are those that `copy_world` has returned.
    void adopt_ids(const World& original, std::span<const uint> twins);
    /// Every object id is below this number.
    uint id_end() const { return ids_.end(); }
    /// Makes depth ties follow the scene's order where the object ids no longer do. Stills need this. It takes no time
    /// unless ids or parents have changed.
    void rank_objects();
    /// The entity whose geometry or component has this object id, or no_entity.
    uint owner_of(uint id) const { return id < owners_.size() ? owners_[id] : no_entity; }
    /// Fills `samples` with the clips that pose an entity at a time.
    void sample_clips(uint entity, double seconds, std::vector<ClipSample>& samples) const;

    /// Returns what poses an entity's nodes at a time in place of its clips. It may be put in `scratch`.
    const HostPose& host_pose(uint entity, double seconds, HostPose& scratch) const;
    /// Works out the pose of all the nodes of an entity's model at a time.
    void pose_nodes(uint entity, double seconds, Pose& pose) const;
    /// True if the entity or an ancestor has tracks, or is attached to a node.
    bool may_move_with_time(uint entity) const;
    /// Where tracks and clips put an entity at a time. Whatever else moves it is taken to stand as it does now.
    dmat4 world_from_entity_at(uint entity, double seconds) const;

    /// The triangles of all models and meshes, shown or not, at their full detail.
    std::uint64_t triangle_count();

    /// Brings all that is derived up to date, and tells the subscriptions.
    void settle();

    // The functions below need a settled world.

    /// Returns a new subscription, in which everything counts as changed. It lasts while the caller holds it.
    std::shared_ptr<Subscription> subscribe();
    /// Throws if something reaches so far that it cannot be drawn.
    void check_reach() const;
    /// Ends the present revision and returns its number. Changes from here on are stamped with a higher one.
    std::uint64_t end_revision() { return revision_++; }
    /// The entity itself or its nearest ancestor that has a class id; no_entity if none has.
    uint class_owner(uint entity) const;
    InstanceState state(uint entity) const;
    /// An entity's landform as it is drawn, or null.
    const Landform* shaped_landform(uint entity) const;
    /// The splines of the entities that are shown, in the scene's order.
    const PlacedSplines& splines() const { return splines_; }
    /// The present pose of the model of an entity that has a mesh renderer.
    const ModelPose& model_pose(uint entity) const;
    /// A box around an entity's geometry, shown or not, with room for the vertex offsets of its graphs.
    Box bounds_of(uint entity) const;
    /// A rough box around an entity's components. These boxes count only in a world that has no geometry.
    Box component_bounds(uint entity) const;
    /// A box around all that is shown. Unless `exact`, a large world's box may still cover where things used to be.
    const Box& bounds(bool exact = true);
    const LightSet& lights();
    /// A light of an entity. Its housing, which command::SetLight describes, is in the light's own space.
    using LightVisitor =
        std::function<void(const LightData& light, const dmat4& entity_from_light, const std::optional<Box>& housing)>;
    /// Visits an entity's own light, and then those of each copy of its model, shown or not.
    void for_each_light(uint entity, const LightVisitor& visit) const;
    /// Searches the boxes of the entities that are shown, as BoxTree does.
    void search(const BoxTree::Measure& measure, const std::function<void(uint entity)>& visit);
    const PreviousWorld& previous() const { return previous_; }

private:
    static constexpr uint page_nodes = 256;

    using Page = std::array<Node, page_nodes>;
    struct DestroyPage {
        void operator()(Page* page) const { std::destroy_at(page); }
    };
    struct Findings;

    void limit_edits() {
        if (edits_.size() > std::size_t{4} * generations_.size()) apply_edits();
    }
    void apply_edits();
    LocalTransform& move(uint entity, std::vector<uint>& newly_changed);
    void mark_running_clips();
    void follow_assets_and_time();
    void play_tracks(uint entity);
    void follow_edits();
    KeyedValues values_to_key(uint entity);
    /// Like `set_tracks`, for some of the tracks that the entity has.
    void keep_tracks(uint entity, std::shared_ptr<const Tracks> tracks);
    dmat4 parent_from_socket(uint entity, double seconds) const;
    dmat4 world_from_socket(uint entity) const;
    void shape_landforms();
    void replace_mesh_renderer(uint entity, const std::optional<MeshRenderer>& mesh_renderer);
    void disturb_lights_of(std::span<const uint> mesh_renderers);
    Box place(const Node& own, const dmat4& world_from_entity, const Box& in_model) const;

    Node& node(uint entity) { return (*pages_[entity / page_nodes])[entity % page_nodes]; }
    void detach(uint entity);
    void renumber(uint entity, std::uint64_t pieces, std::uint64_t copies);
    uint take_ids(uint entity, uint count);
    void give_back_ids(uint first, uint count);
    void number_components();
    void list_holder(uint entity, const ComponentType& type);
    void list_fixtures(uint entity);
    void spread_to_descendants();
    void settle_entity(uint entity, Findings& findings);
    void settle_lights(uint entity, std::vector<uint>& changed);

    std::pmr::monotonic_buffer_resource page_memory_{sizeof(Page), huge_page_memory()};
    std::vector<std::unique_ptr<Page, DestroyPage>> pages_;  // in pages, so that growing moves no node
    std::pmr::vector<Box> boxes_{huge_page_memory()};        // by entity; empty unless it is shown
    std::vector<uint> generations_;
    std::vector<std::uint64_t> serials_;
    std::uint64_t last_serial_ = 0;
    bool has_reused_index_ = false;
    TransformEdits edits_;
    IdPool<uint> indices_;
    uint entity_count_ = 0;
    uint child_count_ = 0;
    MeshRendererTable mesh_renderers_;
    RangePool ids_{1};
    std::vector<uint> owners_;  // the entity of each object id
    std::set<uint> fixture_holders_;
    bool is_ranked_ = true;
    bool components_are_numbered_ = true;
    std::optional<std::uint64_t> triangle_count_;
    EntitySet landform_holders_{ByCreation{this}};
    std::map<const ComponentType*, EntitySet> holders_;
    EntitySet bounded_holders_{ByCreation{this}};
    EntitySet placeholders_{ByCreation{this}};
    EntitySet attached_{ByCreation{this}};
    EntitySet nest_holders_{ByCreation{this}};
    std::set<uint> keyed_;
    std::vector<uint> spline_holders_;  // in the scene's order
    PlacedSplines splines_;
    std::set<uint> out_of_reach_;
    LightSet lights_;
    std::vector<uint> orphaned_lights_;  // the light slots of destroyed entities
    BoxTree index_;
    Environment environment_;
    std::optional<double> time_;
    uint last_stamp_ = 0;
    bool time_changed_ = false;
    Box bounds_;
    std::uint64_t changes_since_exact_bounds_ = 0;
    std::uint64_t revision_ = 1;
    ChangeLog pending_;
    std::vector<std::weak_ptr<Subscription>> subscriptions_;
    PreviousWorld previous_;
};

}  // namespace oriel::scene
