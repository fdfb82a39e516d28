// What a world keeps of each entity.
#pragma once

#include "proxy/commands.h"
#include "scene/animation/clip_layers.h"
#include "scene/components/component_set.h"
#include "scene/world/mesh_renderer.h"
#include "scene/world/transform.h"

namespace oriel::scene {

struct KeyedState;
struct KeyedValues;

class Landform;
class Tracks;
struct Nest;
struct NodeEdits;
struct Placeholder;

constexpr uint no_entity = ~0u;

/// The transforms at which an entity's geometry is repeated.
struct Copies {
    std::vector<dmat4> entity_from_copy;
    double largest_element = 0;
    // How a scene file names the copies, or else the transforms that code gave.
    std::optional<CopiesComponent> source;
    std::vector<LocalTransform> transforms;
    std::string text;  // the file's content, if it belongs to a saved scene and may be deleted with that
};

/// Returns the number of copies. Null stands for one copy, in the entity's own place.
inline uint count_copies(const Copies* copies) {
    return copies ? uint(copies->entity_from_copy.size()) : 1;
}

/// Returns a box in the world around every copy of a box in the model. A copy that is scaled to a point is left out.
inline Box place_copies(const Copies* copies, const dmat4& world_from_entity, const Box& in_model) {
    const auto place = [&](const dmat4& transform) {
        return dmat3(transform) != dmat3(0) ? transformed(in_model, transform) : Box{};
    };
    if (!copies) return place(world_from_entity);
    Box box;
    for (const dmat4& entity_from_copy : copies->entity_from_copy) box.add(place(world_from_entity * entity_from_copy));
    return box;
}

/// Which entity of which nested scene's file an entity was placed as.
struct Origin {
    std::uint64_t prefab = 0;  // 0 if it was not
    uint item = 0;
};

struct Animator {
    std::optional<std::vector<ClipLayer>> layers;  // if absent, the default clips play once the clock is set
    std::shared_ptr<const NodeEdits> node_edits;
    HostPose host;
    ModelPose model_pose;
};

/// The data that most entities of a large world do not have, and that is therefore allocated on demand.
struct Extras {
    std::string name;
    uint parent = no_entity;
    uint first_child = no_entity;
    uint last_child = no_entity;
    uint previous_sibling = no_entity;
    uint next_sibling = no_entity;
    vec3 tint{1};
    vec3 emission{0};
    vec4 data{0};
    uint visibility_layers = 1;
    uint class_id = 0;
    uint class_ancestor = no_entity;           // the nearest ancestor with a class id, once settled
    uint component_id = 0;                     // the object id of a component such as water, once settled
    std::unique_ptr<dmat4> world_from_entity;  // only a child has this, once settled
    std::vector<uint> light_slots;             // in the world's LightSet: its own light and its model's, once settled
    ComponentSet components;
    std::uint64_t components_since = 0;  // the revision since which it has had an extracted component
    std::shared_ptr<const Copies> copies;
    std::shared_ptr<const Landform> landform;
    std::shared_ptr<const Landform> shaped_landform;  // if splines or masks change it, once settled
    std::shared_ptr<const Tracks> tracks;
    std::shared_ptr<KeyedState> keyed;  // with tracks
    std::shared_ptr<const Nest> nest;
    Origin origin;
    std::string attach_to;  // a node of the parent's model
    std::string metadata;   // JSON
    std::unique_ptr<Animator> animator;
    std::unique_ptr<UserValues> user_values;  // the components that users have registered
    std::shared_ptr<const Placeholder> placeholder;
};

/// It fills exactly two cache lines.
struct alignas(64) Node {
    uint generation = 0;  // odd while the entity lives
    bool visible = true;
    bool shown = true;  // the entity and all its ancestors are visible, once settled
    bool casts_shadows = true;
    bool was_caster = false;  // it cast shadows when it was last settled
    LocalTransform transform;
    MeshRendererTable::Membership mesh_renderer;
    uint first_id = 0;  // each piece of each copy has an object id, copy by copy
    uint id_count = 0;
    uint rank_offset = 0;         // see Traits
    std::uint64_t ids_since = 0;  // the revision at which the entity got those ids
    std::unique_ptr<Extras> extras;

    bool alive() const { return generation % 2 == 1; }
    uint parent() const { return extras ? extras->parent : no_entity; }
    const Copies* copies() const { return extras ? extras->copies.get() : nullptr; }
    uint copy_count() const { return count_copies(copies()); }
    const Animator* animator() const { return extras ? extras->animator.get() : nullptr; }
    const NodeEdits* node_edits() const { return animator() ? animator()->node_edits.get() : nullptr; }
    const Nest* nest() const { return extras ? extras->nest.get() : nullptr; }
    const ComponentSet& components() const {
        static const ComponentSet none;
        return extras ? extras->components : none;
    }
    /// Returns null if the entity has no such component.
    template <class C>
    const C* get() const {
        return extras ? extras->components.get<C>() : nullptr;
    }
    bool has_extracted_component() const { return extras && extras->components.any_extracted(); }

    /// The entity's transform in the world. For a child, it is valid only once the world is settled.
    dmat4 world_from_entity() const { return parent() == no_entity ? transform.matrix() : *extras->world_from_entity; }
    dmat4 world_from_copy(const dmat4& world_from_entity, uint copy) const {
        return copies() ? world_from_entity * copies()->entity_from_copy[copy] : world_from_entity;
    }
    Box place(const dmat4& world_from_entity, const Box& in_model) const {
        return place_copies(copies(), world_from_entity, in_model);
    }
};
static_assert(sizeof(Node) == 128);

}  // namespace oriel::scene
