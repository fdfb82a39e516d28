// An entity as a value. Loading makes a snapshot, saving describes one, and undo keeps one.
#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

/// An entity's transform, geometry and components, without its parent and children.
struct EntitySnapshot {
    std::string name;
    LocalTransform transform;
    bool visible = true;
    bool casts_shadows = true;
    vec3 tint{1};
    vec3 emission{0};
    vec4 data{0};
    std::optional<MeshRenderer> mesh_renderer;
    std::shared_ptr<const Copies> copies;
    std::optional<std::vector<ClipLayer>> layers;
    std::optional<HostPose> host_pose;  // absent if the entity has no animator
    std::shared_ptr<const Landform> landform;
    ComponentSet components;
    UserValues user;
    uint class_id = 0;
    std::shared_ptr<const Placeholder> placeholder;
    uint visibility_layers = 1;
    std::shared_ptr<const NodeEdits> node_edits;
    std::shared_ptr<const Tracks> tracks;
    std::shared_ptr<const Nest> nest;
    Origin origin;
    std::string attach_to;
    std::string metadata;
    std::uint64_t serial = 0;  // of the entity that it was taken from; `apply_snapshot` ignores it

    /// True if both share all that a scene file holds of them, apart from their nested scenes.
    bool matches(const EntitySnapshot& other) const;

    // The entity's instances and lights, counted as the limits of a scene file count them.
    std::uint64_t instance_count() const;
    std::uint64_t light_count() const;
};

/// Returns the present state of an entity, with its own values in place of those that tracks give. The world must be
/// settled.
EntitySnapshot take_snapshot(const World& world, uint entity);

/// Gives an entity a snapshot's state. Geometry and components that it already has are not marked as changed.
void apply_snapshot(World& world, uint entity, const EntitySnapshot& snapshot);

}  // namespace oriel::scene
