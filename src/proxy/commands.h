// All that the renderer ever learns of a scene.
#pragma once

#include <variant>

#include "asset/image/image.h"
#include "asset/model/model.h"
#include "asset/terrain/terrain_data.h"
#include "proxy/component_proxy.h"
#include "proxy/components/decal.h"
#include "proxy/components/probe.h"
#include "proxy/ids.h"
#include "proxy/instance_transform.h"
#include "proxy/scatter_data.h"

namespace oriel {

/// The light that reaches a world from all around.
struct Environment {
    std::shared_ptr<const ImageData> image;  // equirectangular; null is the built-in studio
    float intensity = 1;
    float rotation_radians = 0;  // about the up axis
    bool is_z_up = false;
};

/// What an instance has from its entity's place in the scene, and from its shape.
struct Traits {
    uint rank_offset = 0;     // added to the object id, to settle depth ties in the scene's order
    bool is_classed = false;  // the instance has a class, and so has labels however faint it is
    float shape_size = 1;     // the factor of the instance's scale that does not thicken its glass
    uint visibility_layers = 1;

    bool operator==(const Traits&) const = default;
};

/// What can change about an instance, apart from its transform, without its being made again.
struct InstanceState {
    vec3 tint{1};      // multiplies the base colour
    vec3 emission{0};  // is added to the material's
    bool visible = true;
    bool casts_shadows = true;
    vec4 data{0};  // for material graphs
    Traits traits;

    bool operator==(const InstanceState&) const = default;
};

struct InstanceProxy {
    InstanceId id{};
    MeshId mesh{};
    MaterialId material{};
    uint object_id = 0;  // what the id output shows; not 0
    uint part = 0;       // tells apart the instances of one object; with object_id, it settles depth ties
    dmat4 world_from_object{1};
    InstanceState state;
};

/// New transforms of some instances, each named once.
struct MoveBatch {
    std::vector<InstanceId> ids;
    std::vector<InstanceTransform> transforms;
};

/// New poses of some posed meshes, each named once.
struct PoseBatch {
    struct Entry {
        MeshId mesh{};
        uint first_value = 0;  // of those that Rig::deform wrote; the meshes of one node share them
        Box bounds;            // of the posed vertices, in the mesh's space
    };

    std::vector<Entry> entries;
    std::vector<float> values;
};

/// What the scattered instances of one genus show. Distances are from a view's eye to an instance's origin.
struct ScatterModel {
    struct MeshPart {
        MeshId mesh{};
        MaterialId material{};
        dmat4 model_from_part{1};
        vec2 distances{0, 1};  // the range in which the part is drawn, so that levels of detail take turns
        Traits traits;
    };
    std::vector<MeshPart> parts;
    vec2 shrinking{1, 1};  // between these distances, an instance shrinks to nothing
    vec2 lean{0};          // along X and Z: how far the strongest gust moves a point, for each metre above its origin
    float gust_hertz = 0;
    bool casts_shadows = true;
    uint object_id = 0;
};

/// The instances of one cell.
struct ScatterBatch {
    /// Up to scatter_run_capacity neighbours of one genus.
    struct Run {
        uint genus = 0;  // in AddScatter::genera
        uint first = 0;
        uint count = 0;
        vec3 low{0};  // around their models at rest and their origins, from the batch's origin
        vec3 high{0};
    };
    dvec3 origin{0};
    std::vector<ScatterInstance> instances;
    std::vector<uint> numbers;  // none, or for each instance what is added to its model's object id
    std::vector<Run> runs;
};

/// The most instances of one batch.
constexpr uint max_batch_instances = 1 << 18;

namespace command {

/// Creates a world, or changes its environment.
struct SetWorld {
    WorldId world{};
    Environment environment;
};
/// Removes a world with all that is in it.
struct RemoveWorld {
    WorldId world{};
};
struct AddMesh {
    MeshId id{};
    std::shared_ptr<const ClusterMesh> mesh;
    bool gradually = false;  // may be uploaded over many frames; the first instance to use it forces the rest
};

/// A mesh that shows `source`, which has a skin or morph targets, in a pose of its own. Any number of instances may
/// use it. It is posed before it is first drawn, and removed like any mesh, before its source.
struct AddPosedMesh {
    MeshId id{};
    MeshId source{};
};

/// Gives posed meshes new poses. The scene also moves or adds each instance of these meshes, so that its cell is fitted
/// to the new bounds.
struct PoseMeshes {
    std::shared_ptr<const PoseBatch> batch;
};

/// Motion is measured from the transforms and poses as they stand at the latest BeginStep. An instance or a posed mesh
/// added since then has not moved from where it first stood. Several steps may begin between two frames.
struct BeginStep {};
/// Removes a mesh that no instance uses any more.
struct RemoveMesh {
    MeshId id{};
};
struct AddMaterial {
    MaterialId id{};
    std::shared_ptr<const MaterialData> material;
    bool gradually = false;  // as in AddMesh
};

/// Changes a material under its instances. The material must keep its kind: see `kind_of`.
struct UpdateMaterial {
    MaterialId id{};
    std::shared_ptr<const MaterialData> material;
};
/// Removes a material that no instance uses any more.
struct RemoveMaterial {
    MaterialId id{};
};
/// Instances added by one command are sorted in space, so large batches cull best.
struct AddInstances {
    WorldId world{};
    std::vector<InstanceProxy> instances;
    uint cut = 0;  // unless 0, only the views of this cut see them
};
struct MoveInstances {
    std::shared_ptr<const MoveBatch> batch;
};

struct SetInstanceStates {
    struct Entry {
        InstanceId id{};
        InstanceState state;
    };

    std::vector<Entry> entries;
};

/// Gives instances other meshes and materials. They keep their transforms, and so their motion.
struct RebindMaterials {
    struct Entry {
        InstanceId id{};
        MeshId mesh{};
        MaterialId material{};
        uint object_id = 0;
        InstanceState state;
    };

    std::vector<Entry> entries;
};

struct RemoveInstances {
    std::vector<InstanceId> ids;
};

/// Creates or changes a light.
struct SetLight {
    WorldId world{};
    LightId id{};
    LightData light;
    dmat4 world_from_light{1};
    /// Only a model's own lamp has this. It casts traced shadows whatever `light` says, but the triangles that lie
    /// wholly within this box do not block it. The box is relative to the lamp's position, and may be empty.
    std::optional<Box> housing;
};
struct RemoveLight {
    WorldId world{};
    LightId id{};
};

/// Says that a shadow caster has come, gone, moved or changed within the reach of each of these lights.
struct DisturbLights {
    WorldId world{};
    std::vector<LightId> ids;
};

/// The time that a world's material graphs see. Motion is measured from the time as it stood at the latest BeginStep;
/// the first time that a world is given has not moved.
struct SetTime {
    WorldId world{};
    double seconds = 0;
};

/// Creates or changes a component that has no commands of its own, such as a fog volume or an overlay.
struct SetComponent {
    WorldId world{};
    uint entity = 0;
    ComponentProxy proxy;
    dmat4 world_from_entity{1};
    std::uint64_t order = 0;  // of the entity among those of its world; it follows from the scene alone
    uint slot = 0;            // tells apart the components of one entity, and orders them
    uint object_id = 0;       // what the id output shows for the component, if it is an object
    uint visibility_layers = 1;

    bool operator==(const SetComponent&) const = default;
};

struct RemoveComponent {
    WorldId world{};
    uint entity = 0;
    uint slot = 0;
};

/// Adds a scatter model. With an id that is in use, it replaces that model under its batches, and must have the same
/// meshes.
struct AddScatterModel {
    ScatterModelId id{};
    ScatterModel genus;
};

/// Removes a scatter model that no batch uses any more. Its meshes and materials are removed after it.
struct RemoveScatterModel {
    ScatterModelId id{};
};

struct AddScatter {
    WorldId world{};
    ScatterId id{};
    std::shared_ptr<const ScatterBatch> batch;
    std::vector<ScatterModelId> genera;
};

/// Removes a batch. Removing a world removes its batches too, but not their scatter models.
struct RemoveScatter {
    ScatterId id{};
};

/// Paints on the GPU's copy of a paintable texture.
struct PaintTexture {
    std::shared_ptr<const TextureData> texture;
    Stroke stroke{};
};

}  // namespace command

using Command =
    std::variant<command::AddPosedMesh, command::PoseMeshes, command::BeginStep, command::UpdateMaterial,
                 command::SetWorld, command::RemoveWorld, command::AddMesh, command::RemoveMesh, command::AddMaterial,
                 command::RemoveMaterial, command::AddInstances, command::MoveInstances, command::SetInstanceStates,
                 command::RebindMaterials, command::RemoveInstances, command::DisturbLights, command::SetLight,
                 command::RemoveLight, command::SetTime, command::SetProbe, command::RemoveProbe, command::SetDecal,
                 command::RemoveDecal, command::AddScatterModel, command::RemoveScatterModel, command::AddScatter,
                 command::RemoveScatter, command::PaintTexture, command::SetComponent, command::RemoveComponent>;

}  // namespace oriel
