// All that the renderer ever learns of a scene.
#pragma once

#include <variant>

#include "asset/image/image.h"
#include "asset/model/model.h"
#include "asset/terrain/terrain_data.h"
#include "proxy/instance_transform.h"
#include "proxy/scatter_data.h"

namespace oriel {

// The sender hands out ids. They index arrays, so it keeps them dense and may reuse one after removing it.
enum class WorldId : uint {};
enum class MeshId : uint {};
enum class MaterialId : uint {};
enum class InstanceId : uint {};
enum class LightId : uint {};
enum class ProbeId : uint {};
enum class DecalId : uint {};
enum class GenusId : uint {};
enum class ScatterId : uint {};

struct Effects;

/// Light from all around.
struct Environment {
    std::shared_ptr<const ImageData> image;  // equirectangular; null is the built-in studio
    float intensity = 1;
    float rotation_radians = 0;  // about +Y
};

/// What an instance has from its entity's place in the scene, and from its shape.
struct Traits {
    uint rank_offset = 0;     // added to its object id, it settles depth ties in the scene's order
    bool is_classed = false;  // it has labels however faint it is
    float shape_size = 1;     // the part of its scale that does not thicken its glass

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

/// A box around the origin, whose inside is lit by a picture of its surroundings in place of the sky.
struct ProbeData {
    vec3 size{1};              // metres
    vec3 capture_offset{0};    // from the box's centre to where the picture is taken
    float blend_distance = 0;  // metres outside the box, over which it fades out
    float intensity = 1;
    bool box_projection = true;  // false: the picture is infinitely far away

    bool operator==(const ProbeData&) const = default;
};

/// A box around the origin that projects a material down its -Z axis. Seen from +Z, the texture is upright.
struct DecalData {
    vec3 size{1};  // metres, before the transform's scale
    MaterialId material{};
    int order = 0;                    // a higher one lies on top
    uint rank = 0;                    // settles equal orders, likewise; it follows from the scene alone
    vec3 opacities{1};                // of its colour, its normal and its roughness; they multiply the material's alpha
    vec2 fade_radians{1.05f, 1.40f};  // between its +Z and a surface's normal: where it starts to fade, and is gone

    bool operator==(const DecalData&) const = default;
};

/// What scattered instances show. Distances are from a view's eye to an instance's origin.
struct GenusData {
    struct Part {
        MeshId mesh{};
        MaterialId material{};
        dmat4 model_from_part{1};
        vec2 distances{0, 1};  // it is drawn from the first up to the second: authored levels of detail take turns
        Traits traits;
    };
    std::vector<Part> parts;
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

/// The sender also moves or adds each instance of these meshes, so that its cell is fitted to the new bounds.
struct PoseMeshes {
    std::shared_ptr<const PoseBatch> batch;
};

/// Motion is measured from the transforms and poses as they stand at the latest of these. An instance or a posed mesh
/// added since then has not moved from where it first stood. Several may come between two frames.
struct BeginStep {};
/// No instance may still use it.
struct RemoveMesh {
    MeshId id{};
};
struct AddMaterial {
    MaterialId id{};
    std::shared_ptr<const MaterialData> material;
    bool gradually = false;  // as in AddMesh
};

/// Changes a material under its instances. It keeps its kind: see `kind_of`.
struct UpdateMaterial {
    MaterialId id{};
    std::shared_ptr<const MaterialData> material;
};
/// No instance may still use it.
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
};
struct RemoveLight {
    WorldId world{};
    LightId id{};
};

/// A caster of shadows has come, gone, moved or changed within the reach of each of these.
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

/// Creates or changes a reflection probe. It is baked before the next frame of its world if it is new, or if
/// `bake_count` has changed.
struct SetProbe {
    WorldId world{};
    ProbeId id{};
    ProbeData probe;
    dmat4 world_from_probe{1};  // without scale
    uint bake_count = 0;
};

struct RemoveProbe {
    WorldId world{};
    ProbeId id{};
};

/// Creates or changes a decal.
struct SetDecal {
    WorldId world{};
    DecalId id{};
    DecalData decal;
    dmat4 world_from_decal{1};
};

struct RemoveDecal {
    WorldId world{};
    DecalId id{};
};

/// Creates, changes or, with null, removes the effects and overlays of an entity.
struct SetEffects {
    WorldId world{};
    uint entity = 0;
    std::shared_ptr<const Effects> effects;
    dmat4 world_from_entity{1};
    std::uint64_t order = 0;  // among those of its world; it follows from the scene alone
    uint water_id = 0;        // what the id output shows for its water

    bool operator==(const SetEffects&) const = default;
};

/// With an id that is in use, it replaces that genus under its batches, and must have the same meshes.
struct AddGenus {
    GenusId id{};
    GenusData genus;
};

/// No batch may still use it. Its meshes and materials are removed after it.
struct RemoveGenus {
    GenusId id{};
};

struct AddScatter {
    WorldId world{};
    ScatterId id{};
    std::shared_ptr<const ScatterBatch> batch;
    std::vector<GenusId> genera;
};

/// Removing a world removes its batches too, but no genus.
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
                 command::RemoveDecal, command::AddGenus, command::RemoveGenus, command::AddScatter,
                 command::RemoveScatter, command::PaintTexture, command::SetEffects>;

}  // namespace oriel
