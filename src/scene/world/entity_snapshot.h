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
    std::uint64_t serial = 0;  // of the entity that it was taken from; `apply_snapshot` ignores it

    // The entity's instances and lights, counted as the limits of a scene file count them.
    std::uint64_t instance_count() const;
    std::uint64_t light_count() const;
};

/// Returns the present state of an entity. The world must be settled.
EntitySnapshot take_snapshot(const World& world, uint entity);

/// Gives an entity a snapshot's state. Geometry and components that it already has are not marked as changed.
void apply_snapshot(World& world, uint entity, const EntitySnapshot& snapshot);

}  // namespace oriel::scene
