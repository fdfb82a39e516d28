// The entities of a scene. An edit only stores a value and marks it; `settle` derives what follows, on all cores.
#pragma once

#include "proxy/settings.h"
#include "scene/gradient_sky.h"
#include "scene/light_set.h"
#include "scene/node.h"
#include "scene/transform_edits.h"

namespace oriel::scene {

/// How far from the origin anything may reach, in metres. Squared distances stay within the range of a float.
constexpr double max_reach = 1e18;

/// What has changed since its reader last cleared it.
struct Subscription {
    ChangeLog entities;
    ChangeLog lights;     // by slot
    ChangeLog disturbed;  // the lights in whose reach a caster of shadows has come, gone, moved or changed
    bool environment = true;
};

/// An entity as it stood at the mark.
struct Remembered {
    uint generation = 0;
    dmat4 world_from_entity{1};
    std::shared_ptr<const FlatModel> flat;
    std::unique_ptr<Stance> stance;  // null for the rest pose
};

class World {
public:
    std::string source = "the scene";  // what errors call it
    RenderSettings settings;
    std::vector<std::string> warnings;
    std::filesystem::path confine_to;  // the folder that the files named by its settings and effects must lie in
    std::filesystem::path environment_file;
    std::optional<GradientSky> environment_gradient;  // in place of a file
    /// Held from `settle` to the last reading of what it derives, so that threads that only read may share a world.
    std::mutex mutex;

    uint create(std::string_view name = {});
    /// With its descendants.
    void destroy(uint entity);

    uint entity_count() const { return entity_count_; }
    /// Every index, living or not, is below this.
    uint end() const { return uint(boxes_.size()); }
    const Node& operator[](uint entity) const { return (*pages_[entity / page_nodes])[entity % page_nodes]; }
    /// Starts fetching a node that a loop will soon come to.
    void prefetch(uint entity) const {
        const Node& soon = (*this)[entity];
        __builtin_prefetch(&soon);
        __builtin_prefetch(&soon.placing.scale);
        __builtin_prefetch(&soon.extras);
    }
    /// For messages.
    std::string label(uint entity) const;

    /// As in its node, but without touching that: a million nodes are far more than a cache holds.
    uint generation(uint entity) const { return generations_[entity]; }

    // For the same reason, these only add to lists, which all cores later carry to the nodes.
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
    /// With those edits. Takes the mutex.
    Placing placing(uint entity);

    /// The caller changes what is returned.
    Placing& move(uint entity);
    /// Sets the transforms of different entities; `placing(i)` is called on all cores.
    void move_all(std::span<const uint> entities, const std::function<Placing(std::size_t)>& placing);
    /// Scatters choose the meshes that they stand on by name, so this counts as a change.
    void set_name(uint entity, std::string_view name);
    void set_parent(uint entity, uint parent);
    void set_visible(uint entity, bool visible);
    void set_casts_shadows(uint entity, bool casts);
    void set_parameters(uint entity, vec3 tint, vec3 emission);
    void set_data(uint entity, vec4 data);
    /// A new model drops the entity's animation; none drops its copies too.
    void set_look(uint entity, const std::optional<Look>& look);
    void set_copies(uint entity, std::shared_ptr<const Copies> copies);
    /// Null takes it away. Throws if the entity has a look.
    void set_landform(uint entity, std::shared_ptr<const Landform> landform);
    void set_light(uint entity, const std::optional<LightData>& light);
    void set_probe(uint entity, const std::optional<ProbeData>& probe);
    /// Of an entity with a probe.
    void bake_probe(uint entity);
    void set_decal(uint entity, const std::optional<Projector>& decal);
    /// Null takes them away.
    void set_effects(uint entity, std::shared_ptr<const Effects> effects);
    void set_camera(uint entity, const std::optional<Lens>& lens);
    /// Of an entity with a look. The caller changes its layers or its host pose.
    Animator& animate(uint entity);
    /// For what nothing is derived from: users' components.
    Extras& extras(uint entity);
    void set_time(double seconds);
    void set_environment(const Environment& environment);
    void mark_previous();

    double time() const { return time_.value_or(0); }
    bool has_time() const { return time_.has_value(); }
    const Environment& environment() const { return environment_; }
    const Looks& looks() const { return looks_; }
    /// Null if it has no look.
    const FlatModel* flat(uint entity) const;
    /// The entities with a camera, or with a model that has lights or cameras.
    const std::set<uint>& fixture_holders() const { return fixture_holders_; }
    /// Null if it has none. One that has, has one object id.
    const std::shared_ptr<const Landform>& landform(uint entity) const;
    const std::set<uint>& landform_holders() const { return landform_holders_; }
    const std::set<uint>& effect_holders() const { return effect_holders_; }

    /// The entity whose geometry has this id, or no_entity.
    uint owner_of(uint id) const { return id < owners_.size() ? owners_[id] : no_entity; }
    /// The samples that pose an entity now.
    void sample_clips(uint entity, std::vector<ClipSample>& samples) const;

    /// Brings all that is derived up to date, and tells the subscriptions.
    void settle();

    // The rest needs a settled world.

    /// It starts with everything changed, and lasts while the caller holds it.
    std::shared_ptr<Subscription> subscribe();
    /// Throws if something reaches so far that it cannot be drawn.
    void check_reach() const;
    /// Ends a revision and returns it. What is stamped from here on has a higher one.
    std::uint64_t end_revision() { return revision_++; }
    /// Of an entity with a look.
    const Stance& stance(uint entity) const;
    /// Around an entity's geometry, shown or not, and as far as its graphs may move it.
    Box bounds_of(uint entity) const;
    /// Around all that is shown. Unless `exact`, that of a large world may still hold where things used to be.
    const Box& bounds(bool exact = true);
    const LightSet& lights();
    /// Searches the boxes of the entities that are shown, as BoxTree does.
    void search(const BoxTree::Measure& measure, const std::function<void(uint entity)>& visit);
    /// By entity; empty without a mark.
    const std::vector<Remembered>& previous() const { return previous_; }
    std::optional<double> previous_time() const { return previous_time_; }

private:
    static constexpr uint page_nodes = 256;

    struct Findings;

    void limit_edits() {
        if (edits_.size() > std::size_t{4} * generations_.size()) apply_edits();
    }
    void apply_edits();
    void mark_running_clips();
    void follow_assets_and_time();
    void disturb_lights_of(std::span<const uint> looks);
    Box place(const Node& own, const dmat4& world_from_entity, const Box& in_model) const;

    Node& node(uint entity) { return (*pages_[entity / page_nodes])[entity % page_nodes]; }
    void detach(uint entity);
    void renumber(uint entity, std::uint64_t pieces, std::uint64_t copies);
    void list_fixtures(uint entity);
    void spread_to_descendants();
    void settle_entity(uint entity, Findings& findings);
    void settle_lights(uint entity, std::vector<uint>& changed);

    std::vector<std::unique_ptr<std::array<Node, page_nodes>>> pages_;  // so that growing never moves a million
    std::vector<Box> boxes_;                                            // empty unless shown
    std::vector<uint> generations_;
    TransformEdits edits_;
    IdPool<uint> indices_;
    uint entity_count_ = 0;
    uint child_count_ = 0;
    Looks looks_;
    RangePool ids_{1};
    std::vector<uint> owners_;  // by id
    std::set<uint> fixture_holders_;
    std::set<uint> landform_holders_;
    std::set<uint> effect_holders_;
    std::set<uint> out_of_reach_;
    LightSet lights_;
    std::vector<uint> orphaned_lights_;  // of destroyed entities
    BoxTree index_;
    Environment environment_;
    std::optional<double> time_;
    std::optional<double> previous_time_;
    uint bake_count_ = 0;
    bool time_changed_ = false;
    Box bounds_;
    std::uint64_t changes_since_exact_bounds_ = 0;
    std::uint64_t revision_ = 1;
    ChangeLog pending_;
    std::vector<std::weak_ptr<Subscription>> subscriptions_;
    std::vector<Remembered> previous_;
};

}  // namespace oriel::scene
