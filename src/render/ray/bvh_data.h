// The trees that rays walk, and the passes that fit them. A tree is one block: its nodes, its leaves, and then what
// each leaf is made from. Offsets count 16-byte units from the root.
#ifndef ORIEL_RENDER_RAY_BVH_DATA_H
#define ORIEL_RENDER_RAY_BVH_DATA_H

#include "render/core/view_data.h"
#include "render/scene/scene_data.h"

SHARED_BEGIN

const uint bvh_unit = 16;

/// Eight children, whose boxes are bytes on the node's own grid (Ylitie, Karras and Laine 2017).
struct BvhNode {
    vec3 origin;
    uint steps_xy;  // of the grid: the upper halves of two floats
    uint first_child;
    uint first_leaf;
    uint slots;  // as in BvhTopology
    /// The upper half is that of a float. Below it, a byte marks the slots that hold anything for each RayFilter but
    /// the first.
    uint step_z_and_contents;
    uvec4 x;  // the low sides of slots 0 to 3 and of 4 to 7, then their high sides
    uvec4 y;
    uvec4 z;
};
SHARED_SIZE(BvhNode, 80)
const uint node_units = 5;

/// A leaf of a mesh's tree, in the mesh's space.
struct BvhTriangle {
    vec3 a;
    uint reference;  // see for_each_source_triangle
    vec3 b;
    uint padding;
    vec3 c;
    uint more_padding;
};
SHARED_SIZE(BvhTriangle, 48)
const uint triangle_units = 3;

/// A leaf of a world's tree.
struct BvhInstance {
    vec4 rows[3];  // the inverse of its linear part, with the high part of its position
    vec3 position_low;
    uint flags;  // as in Instance. It is `instance_displaced` only if its tree is not
    uint64_t root;
    uint instance;
    uint material;
    uint64_t mesh_block;
    uvec2 padding;
};
SHARED_SIZE(BvhInstance, 96)
const uint instance_units = 6;

/// Takes the place of the flag `instance_clear` in a BvhInstance: it neither casts shadows nor gives off light.
const uint instance_unlighting = instance_clear;

/// What a BvhInstance is made from.
struct BvhInstanceSource {
    uint64_t root;
    uint instance;
    uint is_displaced;  // true if the tree holds the vertices as its material moves them
};
SHARED_SIZE(BvhInstanceSource, 16)

// The values of RayFilter, which says what a ray can meet.
const uint meets_all = 0;
const uint meets_casters = 1;  // what casts shadows or gives off light
const uint meets_translucent = 2;

/// The box of an instance, from the anchor of its world's tree.
struct InstanceBox {
    vec3 low;
    uint contents;  // a bit for each RayFilter but the first
    vec3 high;
    uint padding;
};
SHARED_SIZE(InstanceBox, 32)

const uint no_instance = ~0u;

/// A tree whose leaves or nodes a pass is to write.
struct BvhJob {
    uint64_t root;
    uint64_t leaves;  // 0 if only the boxes of instances are wanted
    uint64_t sources;
    uint mesh;  // of a mesh's tree
    uint is_posed;
    uint instance;   // whose material displaces that mesh, or no_instance
    uint view;       // gives the time, and for a world its anchor
    uint first_box;  // of a world's instances
    uint padding;
};
SHARED_SIZE(BvhJob, 48)

/// The threads of one job in a dispatch.
struct JobRun {
    uint first_thread;
    uint first_item;
};

SHARED_MUTABLE_POINTER(MutableBvhNodes, BvhNode, 16)
SHARED_MUTABLE_POINTER(MutableBvhTriangles, BvhTriangle, 16)
SHARED_MUTABLE_POINTER(MutableBvhInstances, BvhInstance, 16)
SHARED_MUTABLE_POINTER(InstanceBoxes, InstanceBox, 16)
SHARED_POINTER(BvhInstanceSources, BvhInstanceSource, 16)
SHARED_POINTER(BvhJobs, BvhJob, 8)
SHARED_POINTER(JobRuns, JobRun, 8)

const uint bvh_group_size = 64;
/// Long dispatches wrap into rows of this many workgroups.
const uint bvh_groups_per_row = 1024;

struct BvhFitParameters {
    SceneTables scene;
    Views views;
    BvhJobs jobs;
    JobRuns runs;  // one for each job
    InstanceBoxes boxes;
    Words trees;  // only declared: it stands for all of them
    uint job_count;
    uint thread_count;
};

SHARED_MUTABLE_POINTER(ScatterChoices, uvec2, 8)

struct SelectScatterParameters {
    SceneTables scene;
    Views views;
    Words cells;             // rows of the scatter's table
    ScatterChoices choices;  // for each of those, a bit for each instance that the view draws
    uint count;
    uint padding;
};

SHARED_END

#endif
