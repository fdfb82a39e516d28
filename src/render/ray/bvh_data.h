// The trees that rays walk, and the passes that fit them. A tree is one block: its nodes, its leaves, and then what
// each leaf is made from. Offsets count 16-byte units from the root.
#ifndef ORIEL_RENDER_RAY_BVH_DATA_H
#define ORIEL_RENDER_RAY_BVH_DATA_H

#include "render/core/view_data.h"
#include "render/scene/scene_data.h"

SHARED_BEGIN

const uint bvh_unit = 16;

/// Eight children, after Ylitie, Karras and Laine 2017. Each side of their boxes is 16 bits of a float, measured from
/// the node's centre. Those cost a GPU less to decode than bytes do: see `sides_in`.
struct BvhNode {
    vec3 center;
    uint padding;
    uint first_child;
    uint first_leaf;
    uint slots;      // as in BvhTopology
    uint contents;   // for each RayFilter, a byte that marks the slots which hold anything for it
    uvec4 sides[6];  // the low and then the high sides along X, and then along Y and Z
};
SHARED_SIZE(BvhNode, 128)
const uint node_units = 8;

/// A leaf of a mesh's tree, in the mesh's space.
struct BvhTriangle {
    vec3 a;
    uint reference;  // see for_each_source_triangle
    vec3 b;
    uint part;  // which of the tree's meshes it belongs to
    vec3 c;
    uint padding;
};
SHARED_SIZE(BvhTriangle, 48)
const uint triangle_units = 3;

/// What a BvhTriangle is made from, in a tree of several meshes. In any other, that is its reference alone.
struct PartTriangle {
    uint reference;
    uint part;
    uint mesh;
};
const uint several_meshes = ~0u;

/// A leaf of a world's tree.
struct BvhInstance {
    vec4 rows[3];  // the inverse of its linear part, with the high part of its position
    vec3 position_low;
    uint flags;  // as in Instance. It is `instance_displaced` only if its tree is not
    uint64_t root;
    uint instance;
    uint material;
    uint64_t mesh_block;
    uint64_t parts;  // the instance of each, if its tree has several meshes; otherwise 0
};
SHARED_SIZE(BvhInstance, 96)
const uint instance_units = 6;

/// Takes the place of the flag `instance_spreads` in a BvhInstance: it neither casts shadows nor gives off light.
const uint instance_unlighting = instance_spreads;

/// What a BvhInstance is made from.
struct BvhInstanceSource {
    uint64_t root;  // 0 if it is to be met by no ray
    uint64_t parts;
    uint instance;
    uint is_displaced;  // true if the tree holds the vertices as its material moves them
    /// Only in a tree whose members may have gone since they were listed: what the instance's slot must still hold.
    uint mesh;
    uint world;  // no_world in any other tree
};
SHARED_SIZE(BvhInstanceSource, 32)

// The values of RayFilter, which says what a ray can meet.
const uint meets_all = 0;
const uint meets_casters = 1;  // what casts shadows or gives off light
const uint meets_translucent = 2;
const uint meets_opaque = 3;

/// The box of an instance, from the anchor of its world's tree.
struct InstanceBox {
    vec3 low;
    uint contents;  // meets_casters and meets_translucent, as bits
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
    uint mesh;  // of a mesh's tree, or several_meshes
    uint is_posed;
    uint instance;   // whose material displaces that mesh, or no_instance
    uint view;       // gives the time, and for a world its anchor
    uint first_box;  // of a world's instances
    uint leaf_count;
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
SHARED_POINTER(BvhInstanceSources, BvhInstanceSource, 8)
SHARED_POINTER(PartTriangles, PartTriangle, 4)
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
    // Unless these are 0, the only job stands for many trees of one shape, which lie this far apart.
    uint tree_bytes;
    uint threads_per_tree;
};

SHARED_MUTABLE_POINTER(ScatterChoices, uvec2, 8)

/// In metres. The scatter of a live tree is chosen again when the eye has gone a quarter as far.
const float live_scatter_margin = 4;

struct SelectScatterParameters {
    SceneTables scene;
    Views views;
    Words cells;             // rows of the scatter's table
    ScatterChoices choices;  // for each of those, a bit for each instance that the view draws
    uint count;
    uint is_live;  // if so, it leaves out the small ones, and adds those that the view may soon draw
};

SHARED_END

#endif
