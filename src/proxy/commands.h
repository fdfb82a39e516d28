// All that the renderer ever learns of a scene.
#pragma once

#include <variant>

#include "asset/hdr_image.h"
#include "asset/model.h"

namespace oriel {

// The sender hands out ids. They index arrays, so it keeps them dense and may reuse one after removing it.
enum class WorldId : uint {};
enum class MeshId : uint {};
enum class MaterialId : uint {};
enum class InstanceId : uint {};
enum class LightId : uint {};

/// Light from all around.
struct Environment {
    std::shared_ptr<const HdrImage> image;  // equirectangular; null is the built-in studio
    float intensity = 1;
    float rotation_radians = 0;  // about +Y
};

struct InstanceProxy {
    InstanceId id{};
    MeshId mesh{};
    MaterialId material{};
    uint object_id = 0;  // what the id output shows; not 0
    uint part = 0;       // tells apart the instances of one object; with object_id, it settles depth ties
    dmat4 world_from_object{1};
};

namespace command {

/// Creates a world, or changes its environment.
struct SetWorld {
    WorldId world{};
    Environment environment;
};
/// Removes a world with its instances and lights.
struct RemoveWorld {
    WorldId world{};
};
struct AddMesh {
    MeshId id{};
    std::shared_ptr<const ClusterMesh> mesh;
};
/// No instance may still use it.
struct RemoveMesh {
    MeshId id{};
};
struct AddMaterial {
    MaterialId id{};
    std::shared_ptr<const Material> material;
};
/// No instance may still use it.
struct RemoveMaterial {
    MaterialId id{};
};
/// Instances added by one command are sorted in space, so large batches cull best.
struct AddInstances {
    WorldId world{};
    std::vector<InstanceProxy> instances;
};
struct MoveInstance {
    InstanceId id{};
    dmat4 world_from_object{1};
};
struct RemoveInstance {
    InstanceId id{};
};
/// Creates or changes a light.
struct SetLight {
    WorldId world{};
    LightId id{};
    Light light;
    dmat4 world_from_light{1};
};
struct RemoveLight {
    WorldId world{};
    LightId id{};
};

}  // namespace command

using Command = std::variant<command::SetWorld, command::RemoveWorld, command::AddMesh, command::RemoveMesh,
                             command::AddMaterial, command::RemoveMaterial, command::AddInstances,
                             command::MoveInstance, command::RemoveInstance, command::SetLight, command::RemoveLight>;

}  // namespace oriel
