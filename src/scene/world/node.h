// What a world keeps of each entity.
#pragma once

#include "proxy/commands.h"
#include "scene/world/mesh_renderer.h"
#include "scene/world/transform.h"

namespace oriel::scene {

class Landform;
struct Placeholder;

constexpr uint no_entity = ~0u;

/// The transforms at which an entity's geometry is repeated.
struct Copies {
    std::vector<dmat4> entity_from_copy;
    double largest_element = 0;
    // How a scene file names them, or else what they were made from.
    std::optional<CopiesComponent> source;
    std::vector<LocalTransform> transforms;
    std::string text;  // of a file that may go with the saved scene that it belongs to
};

/// Null stands for one copy, in the entity's own place.
inline uint count_copies(const Copies* copies) {
    return copies ? uint(copies->entity_from_copy.size()) : 1;
}

/// The box in the world around every copy of one in the model. What is scaled to a point has none.
inline Box place_copies(const Copies* copies, const dmat4& world_from_entity, const Box& in_model) {
    Box box;
    for (uint copy = 0; copy < count_copies(copies); ++copy) {
        const dmat4 transform = copies ? world_from_entity * copies->entity_from_copy[copy] : world_from_entity;
        if (dmat3(transform) != dmat3(0)) box.add(transformed(in_model, transform));
    }
    return box;
}

/// A clip's own time is the world's times `speed`, plus `offset`.
struct ClipLayer {
    uint clip = 0;
    double weight = 1;
    double speed = 1;
    double offset = 0;
    bool loop = true;
};

struct Animator {
    std::optional<std::vector<ClipLayer>> layers;  // if absent, the default clips, once the clock has been set
    HostPose host;
    ModelPose model_pose;
};

struct BakedProbe {
    ProbeData data;
    uint bake_count = 0;  // no two probes or bakes of a world share one
};

/// A decal whose material is still an asset, with no id.
struct Projector {
    DecalData decal;
    std::shared_ptr<const MaterialAsset> material;
};

/// What most entities of a large world lack.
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
    uint class_id = 0;
    uint class_ancestor = no_entity;           // the nearest that has a class id, once settled
    uint water_id = 0;                         // once settled
    std::unique_ptr<dmat4> world_from_entity;  // of a child, once settled
    std::unique_ptr<LightData> light;
    std::vector<uint> light_slots;  // its own light and its model's, once settled
    std::unique_ptr<Lens> camera;   // `fit_clip_planes` chooses a near plane of 0
    std::unique_ptr<BakedProbe> probe;
    std::unique_ptr<Projector> decal;
    std::shared_ptr<const Effects> effects;
    std::uint64_t effects_since = 0;  // the revision from which on it has had any
    std::shared_ptr<const Copies> copies;
    std::shared_ptr<const Landform> landform;
    std::unique_ptr<Animator> animator;
    std::unique_ptr<UserValues> components;
    std::shared_ptr<const Placeholder> placeholder;
};

struct Node {
    uint generation = 0;  // odd while it lives
    bool visible = true;
    bool shown = true;  // it and all its ancestors are visible, once settled
    bool casts_shadows = true;
    bool was_caster = false;  // when last settled
    LocalTransform transform;
    MeshRendererTable::Membership mesh_renderer;
    uint first_id = 0;  // each piece of each copy has one, copy by copy
    uint id_count = 0;
    uint rank_offset = 0;         // see Traits
    std::uint64_t ids_since = 0;  // the revision at which it got them
    std::unique_ptr<Extras> extras;

    bool alive() const { return generation % 2 == 1; }
    uint parent() const { return extras ? extras->parent : no_entity; }
    const Copies* copies() const { return extras ? extras->copies.get() : nullptr; }
    uint copy_count() const { return count_copies(copies()); }
    const Animator* animator() const { return extras ? extras->animator.get() : nullptr; }
    bool has_volume() const { return extras && (extras->probe || extras->decal || extras->effects); }

    /// Once settled.
    dmat4 world_from_entity() const { return parent() == no_entity ? transform.matrix() : *extras->world_from_entity; }
    dmat4 world_from_copy(const dmat4& world_from_entity, uint copy) const {
        return copies() ? world_from_entity * copies()->entity_from_copy[copy] : world_from_entity;
    }
    Box place(const dmat4& world_from_entity, const Box& in_model) const {
        return place_copies(copies(), world_from_entity, in_model);
    }
};

}  // namespace oriel::scene
