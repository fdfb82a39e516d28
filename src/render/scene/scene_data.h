// The tables that the GPU keeps of all worlds.
#ifndef ORIEL_RENDER_SCENE_DATA_H
#define ORIEL_RENDER_SCENE_DATA_H

#include "base/shared.h"

SHARED_BEGIN

// Instance::flags holds these, its master material from bit 8 and its part from bit 16.
const uint instance_present = 1u << 0;
const uint instance_mirrored = 1u << 1;
const uint instance_double_sided = 1u << 2;
const uint instance_masked = 1u << 3;
const uint instance_spreads = 1u << 4;  // points or lines, which reach a little past their bounds on screen
const uint instance_shadowless = 1u << 5;
const uint instance_tinted = 1u << 6;  // has an InstanceTint
const uint instance_posed = 1u << 7;   // its mesh's vertices are in SceneTables::posed
const uint instance_master_shift = 8;
const uint instance_part_shift = 16;

struct Instance {
    vec4 rows[3];  // world_from_object, with the high part of its position
    vec3 position_low;
    float scale;  // the most that it stretches any direction
    uint mesh;
    uint material;
    uint object_id;
    uint flags;
};
SHARED_SIZE(Instance, 80)

/// Where an instance stood when a step began. In any other step, it has not moved.
struct PreviousTransform {
    vec4 rows[3];
    vec3 position_low;
    uint step;
};
SHARED_SIZE(PreviousTransform, 64)

struct InstanceTint {
    vec3 tint;
    vec3 emission;
};
SHARED_SIZE(InstanceTint, 24)

const uint cell_capacity = 64;

/// The bounds of `cell_capacity` consecutive instance slots, all of one world.
struct Cell {
    vec3 center_high;
    uint world;
    vec3 center_low;
    uint slots_used;  // no instance lies past these
    vec3 half_size;
    uint padding;
};
SHARED_SIZE(Cell, 48)

/// Where the vertices of a posed mesh lie. Each is a position, then a normal and a tangent if its clusters have them.
struct PoseRecord {
    uint first_word;
    uint previous_word;  // as they stood when the step `moved_in_step` began; in any other step, they have not moved
    uint moved_in_step;
    float stretch;  // multiplies the errors of its levels of detail
};

struct MeshRecord {
    vec3 box_center;
    uint coarsest_offset;  // see ClusterMesh::Coarsest; in cluster_offset_unit from the root
    vec3 box_half_size;
    uint coarsest_count;
    vec4 coarsest_sphere;
    uint64_t root;  // the address of its first ClusterNode
    float coarsest_error;
    uint lone_levels;  // how many of the coarsest levels are one cluster each; they lie side by side, coarsest last
    PoseRecord pose;
};
SHARED_SIZE(MeshRecord, 80)

const uint no_texture = ~0u;

struct TextureRecord {
    uint image;            // into `textures`, or no_texture
    uint sampler_and_set;  // an index into `samplers`, times two, plus the UV set
    mat3x2 uv_transform;
};
SHARED_SIZE(TextureRecord, 32)

struct MaterialRecord {
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    uint fingerprint;  // of its name and factors: the same whatever its slot
    uvec3 padding;
    TextureRecord base_color_texture;
    TextureRecord metallic_roughness_texture;
    TextureRecord normal_texture;
    TextureRecord occlusion_texture;
    TextureRecord emissive_texture;
};
SHARED_SIZE(MaterialRecord, 224)

SHARED_POINTER(Instances, Instance, 16)
SHARED_POINTER(PreviousTransforms, PreviousTransform, 16)
SHARED_POINTER(InstanceTints, InstanceTint, 8)
SHARED_POINTER(Cells, Cell, 16)
SHARED_POINTER(MeshRecords, MeshRecord, 16)
SHARED_POINTER(MaterialRecords, MaterialRecord, 16)

struct SceneTables {
    Instances instances;
    Cells cells;
    MeshRecords meshes;
    MaterialRecords materials;
    Words posed;
};
SHARED_SIZE(SceneTables, 40)

SHARED_END

#endif
