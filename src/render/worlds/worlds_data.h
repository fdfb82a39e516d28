// What the passes that turn the state of replicas into instances, lights and views are given.
#ifndef ORIEL_RENDER_WORLDS_DATA_H
#define ORIEL_RENDER_WORLDS_DATA_H

#include "proxy/object_frame_data.h"
#include "render/light/light_data.h"
#include "render/ray/ray_data.h"
#include "render/scene/instance_update_data.h"

SHARED_BEGIN

/// What a step counts.
struct StepCounts {
    uint invalid_poses;
    uint refused_values;
};
SHARED_MUTABLE_POINTER(MutableStepCounts, StepCounts, 4)

// Which replica a row of an update goes to.
const uint rows_are_replicas = 0;
const uint rows_by_index = 1;
const uint rows_by_mask = 2;

SHARED_POINTER(LinkDrives, LinkDrive, 4)

struct WriteStateParameters {
    uint64_t state;
    Words values;
    Words rows;         // the indices or the mask
    Words items;        // the node or the camera of each
    LinkDrives drives;  // of each item, if joints are written
    MutableStepCounts counts;
    ArrayLayout values_layout;
    ArrayLayout rows_layout;
    StateWrite write;
    uint row_choice;
    uint row_count;
    uint item_count;
    uint replica_count;
    uint state_words;  // of one row of the state
    uint padding;
};

struct Affine {
    mat3 linear;
    vec3 position;
};

/// See ReplicaLayout for these records.
struct NodeRecord {
    uint parent;
    uint shape;
    uint object_id;
    uint casts_shadows;
    InstanceTraits traits;
};

struct ShapeRecord {
    uint first_part;
    uint part_count;
    uint takes_material;
    float size;
};

struct PartRecord {
    Affine node_from_part;
    Affine earlier_node_from_part;
    Affine owner_from_space;
    uint64_t root;  // of its mesh's BVH, or 0
    uint prototype;
    uint is_drawn;  // false for a mesh without triangles
    uint link;
    uint owner;
};
SHARED_SIZE(PartRecord, 168)

/// An instance that each replica has. It shows one part of its node's shape, if that has so many.
struct SlotRecord {
    uint node;
    uint part;
};

struct LightRecord {
    PunctualLight row;  // complete if the light is shared, and otherwise but for its place
    Affine node_from_light;
    uint node;  // no_parent if it is shared
    uint follows_state;
};

struct CameraRecord {
    uint parent;
    uint orthographic;
    float near;  // 0 if it is to be fitted
    float far;   // likewise
};

/// The bounding box of an instance or of a replica, from the anchor. It is inside out if that shows nothing.
struct ReplicaBox {
    vec3 low;
    uint key;  // of an instance: its place on a Morton curve through its replica
    vec3 high;
    uint emitting_mesh;  // of an instance; no_choice if it gives off no light
    uint64_t root;       // as in PartRecord
};
SHARED_SIZE(ReplicaBox, 40)

/// A camera in its world.
struct PlacedCamera {
    mat3 world_from_view;
    vec3 eye_high;
    vec3 eye_low;
    vec2 focal_lengths;
    vec2 principal_point;
    float near;
    float far;  // 0 if there is none
    uint orthographic;
};

SHARED_POINTER(NodeStates, NodeState, 4)
SHARED_POINTER(CameraStates, CameraState, 4)
SHARED_POINTER(EnvironmentStates, EnvironmentState, 4)
SHARED_POINTER(NodeRecords, NodeRecord, 4)
SHARED_POINTER(ShapeRecords, ShapeRecord, 4)
SHARED_POINTER(PartRecords, PartRecord, 8)
SHARED_POINTER(SlotRecords, SlotRecord, 4)
SHARED_POINTER(LightRecords, LightRecord, 4)
SHARED_POINTER(CameraRecords, CameraRecord, 4)
SHARED_POINTER(TextureRecords, TextureRecord, 4)
SHARED_MUTABLE_POINTER(ReplicaBoxes, ReplicaBox, 8)
SHARED_MUTABLE_POINTER(PlacedCameras, PlacedCamera, 4)
SHARED_MUTABLE_POINTER(MutableInstanceTints, InstanceTint, 4)
SHARED_MUTABLE_POINTER(MutableMaterialRecords, MaterialRecord, 16)
SHARED_MUTABLE_POINTER(MutableWorldLightings, WorldLighting, 16)
SHARED_MUTABLE_POINTER(MutablePunctualLights, PunctualLight, 16)
SHARED_MUTABLE_POINTER(MutableObjectFrames, ObjectFrame, 4)
SHARED_MUTABLE_POINTER(LightTurns, mat3, 4)
SHARED_MUTABLE_POINTER(MutableViewRows, ViewRow, 16)

/// The entities of all replicas.
struct NodeAccess {
    NodeRecords records;
    NodeStates states;
    NodeStates earlier_states;  // in the step before; null unless motion is drawn
    uint node_count;
    uint replica_count;
    vec2 interval;  // the moments at which instances and lights are placed; see Interval
};

struct PlaceSlotsParameters {
    NodeAccess nodes;
    SlotRecords slots;
    ShapeRecords shapes;
    PartRecords parts;
    TextureRecords textures;
    MeshRecords meshes;
    MaterialRecords shared_materials;
    MutableInstances instances;  // these five as in ReplicaBuffers
    MutableInstanceTints tints;
    MutablePreviousTransforms previous;
    MutableMaterialRecords materials;
    MutableObjectFrames object_frames;
    ReplicaBoxes boxes;
    vec3 anchor_high;
    uint slot_count;
    vec3 anchor_low;
    uint first_instance;
    uint first_material;
    uint step;
};

struct SurveyParameters {
    NodeAccess nodes;
    ReplicaBoxes boxes;
    ReplicaBoxes bounds;  // of each replica
    MutableStepCounts counts;
    uint slot_count;
    uint padding;
};

struct OrderLeavesParameters {
    ReplicaBoxes boxes;
    uint64_t sources;  // of the first replica's tree
    uint tree_bytes;
    uint slot_count;
    uint replica_count;
    uint first_instance;
};

struct FitHullsParameters {
    Instances instances;
    MeshRecords meshes;
    MaterialRecords materials;
    ReplicaBoxes boxes;
    SunMaps maps;
    MutableSunHulls hulls;
    vec3 anchor_high;
    uint slot_count;
    vec3 anchor_low;
    uint first_instance;
    uint first_leaf;  // its offset in a replica's tree
    uint padding;
};

struct PlaceLightsParameters {
    NodeAccess nodes;
    LightRecords records;
    EnvironmentStates environments;
    WorldLightings choices;  // the scene's own comes last
    PunctualLights suns;     // of each of those, before it is turned; dark if it has none
    MutableWorldLightings worlds;
    MutablePunctualLights lights;
    LightTurns turns;  // of each light that is not shared: the linear part of its transform
    uint light_count;
    uint shared_count;  // they come first
    uint choice_count;
    uint padding;
};

struct PlaceCamerasParameters {
    NodeAccess nodes;
    CameraRecords records;
    CameraStates states;
    CameraStates earlier_states;
    ReplicaBoxes bounds;
    PlacedCameras cameras;  // replica by replica; with motion, each is followed by itself in the step before
    MutableStepCounts counts;
    vec3 anchor_high;
    uint camera_count;
    vec3 anchor_low;
    vec3 shared_low;  // the bounds of what the replicas share, from the anchor
    vec3 shared_high;
    uint padding;
};

struct AimViewsParameters {
    Views source;  // the rows without their cameras
    MutableViewRows target;
    PlacedCameras cameras;
    vec2 sample_offset;
    uint view_count;
    uint camera_count;  // of a replica
    uint first_camera;  // of the views' group
    uint group_size;
    uint moments;        // 2 if the cameras of the step before are there, else 1
    uint is_for_motion;  // then those are the earlier ones
    uint has_own_lighting;
    uint padding;
};

SHARED_END

#endif
