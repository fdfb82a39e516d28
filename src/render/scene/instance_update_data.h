// What the passes that change the instance table are given.
#ifndef ORIEL_RENDER_INSTANCE_UPDATE_DATA_H
#define ORIEL_RENDER_INSTANCE_UPDATE_DATA_H

#include "proxy/instance_transform.h"
#include "render/scene/changed_boxes_data.h"
#include "render/scene/scene_data.h"

SHARED_BEGIN

/// Set on the slot of a move that puts a new instance there.
const uint slot_arrives = 1u << 31;

/// All of an Instance but its transform and its mirror flag.
struct InstanceLook {
    uint slot;
    uint mesh;
    uint material;
    uint object_id;
    uint flags;
};
SHARED_SIZE(InstanceLook, 20)

struct CellToFit {
    uint cell;
    uint world;
    uint slots_used;
    uint cut;
    uvec2 changed_slots;  // a bit for each
    uint first_change;    // how many slots have changed in the cells before it
    uint padding;
};
SHARED_SIZE(CellToFit, 32)

SHARED_POINTER(InstanceTransforms, InstanceTransform, 16)
SHARED_POINTER(InstanceLooks, InstanceLook, 4)
SHARED_POINTER(CellsToFit, CellToFit, 4)
SHARED_MUTABLE_POINTER(MutableInstances, Instance, 16)
SHARED_MUTABLE_POINTER(MutablePreviousTransforms, PreviousTransform, 16)
SHARED_MUTABLE_POINTER(MutableCells, Cell, 16)

const uint update_group_size = 64;
/// Long lists wrap into rows of this many workgroups.
const uint update_groups_per_row = 1024;

struct MoveParameters {
    MutableInstances instances;
    MutablePreviousTransforms previous;  // absent until something has moved
    InstanceTransforms transforms;
    Words slots;
    uint count;
    uint step;
};

struct LookParameters {
    MutableInstances instances;
    InstanceLooks looks;
    uint count;
    uint padding;
};

struct FitParameters {
    Instances instances;
    MeshRecords meshes;
    MaterialRecords materials;
    MutableCells cells;
    CasterBoxes boxes;  // by slot
    CasterBoxes log;    // the ring of ChangedBoxes, which gets each changed slot's old and new box; absent if too many
    CellsToFit changed;
    uint count;
    uint first_logged;
};

SHARED_END

#endif
