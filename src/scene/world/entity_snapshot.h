// An entity as a value, which loading makes, saving describes, and a snapshot keeps.
#pragma once

#include "scene/world/world.h"

namespace oriel::scene {

/// All but its family.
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
    std::optional<HostPose> host_pose;  // absent if it has no animator
    std::shared_ptr<const Landform> landform;
    ComponentSet components;
    UserValues user;
    uint class_id = 0;
    std::shared_ptr<const Placeholder> placeholder;
    std::uint64_t serial = 0;  // of the entity that it was taken from; setting it leaves an entity's own

    // As the limits of a scene file count them.
    std::uint64_t instance_count() const;
    std::uint64_t light_count() const;
};

/// Of a settled world.
EntitySnapshot take_snapshot(const World& world, uint entity);

/// The geometry, copies and effects that it already has are not marked as changed.
void apply_snapshot(World& world, uint entity, const EntitySnapshot& snapshot);

/// Fills an empty world from a settled one.
void copy_world(const World& original, World& copy);

}  // namespace oriel::scene
