// The tables that the GPU keeps of all worlds.
#ifndef ORIEL_RENDER_SCENE_DATA_H
#define ORIEL_RENDER_SCENE_DATA_H

#include "proxy/scatter_data.h"

SHARED_BEGIN

// Instance::flags holds these, and above them its master material and its part.
const uint instance_present = 1u << 0;
const uint instance_mirrored = 1u << 1;
const uint instance_double_sided = 1u << 2;
const uint instance_masked = 1u << 3;
const uint instance_spreads = 1u << 4;  // points or lines, which reach a little past their bounds on screen
const uint instance_shadowless = 1u << 5;
const uint instance_tinted = 1u << 6;  // has an InstanceTint
const uint instance_posed = 1u << 7;   // its mesh's vertices are in SceneTables::posed
const uint instance_translucent = 1u << 8;
const uint instance_clear = 1u << 9;       // light passes its material, which casts no shadow
const uint instance_displaced = 1u << 10;  // its material moves its vertices
const uint instance_master_shift = 11;
const uint instance_part_shift = 21;

// Master materials. Each graph in use has one from the last of these on.
const uint standard_master = 0;
const uint unlit_master = 1;
const uint lobed_master = 2;
const uint terrain_master = 3;
const uint first_graph_master = 4;
const uint max_masters = 1u << (instance_part_shift - instance_master_shift);

/// The flags that materials give.
const uint instance_kind_flags = (max_masters - 1) << instance_master_shift | instance_masked | instance_double_sided |
                                 instance_translucent | instance_displaced | instance_clear;

/// With any of these, an instance's material has a say in the shape of its shadow.
const uint instance_shaped_by_material = instance_masked | instance_translucent | instance_displaced;

SHARED_FUNCTION uint master_in(uint instance_flags) {
    return instance_flags >> instance_master_shift & (max_masters - 1);
}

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

/// See Traits.
struct InstanceTraits {
    uint rank_offset;
    uint is_classed;
    float shape_size;
    uint visibility_layers;
};

struct InstanceTint {
    vec3 tint;
    vec3 emission;
    vec4 data;
    InstanceTraits traits;
};
SHARED_SIZE(InstanceTint, 56)

const uint cell_capacity = 64;

/// The bounds of `cell_capacity` consecutive instance slots, all of one world.
struct Cell {
    vec3 center_high;
    uint world;
    vec3 center_low;
    uint slots_used;  // no instance lies past these
    vec3 half_size;
    uint cut;  // unless 0, only the views of this cut see it
};
SHARED_SIZE(Cell, 48)

/// Marks the index of a scattered instance, which counts `cell_capacity` for each ScatterCell, and that of such a cell.
const uint scatter_bit = 1u << 31;
/// The wind leans an instance by up to this times its genus's `lean`.
const float gust_reach = 1.03f;

/// One part of the model of a run of scattered instances.
struct ScatterCell {
    vec3 center_high;
    uint world;
    vec3 center_low;
    uint count;
    vec3 half_size;
    uint first_number;  // unless 0: the word after `instances` at which their ScatterBatch::numbers begin
    uint64_t instances;
    uint64_t part;        // a GenusPart
    vec3 origin;          // of the instances' positions, from the centre
    float largest_scale;  // of its instances
};
SHARED_SIZE(ScatterCell, 80)

/// See ScatterModel.
struct GenusPart {
    vec4 rows[3];
    float scale;  // the most that it and the wind stretch any direction
    uint mesh;
    uint material;
    uint flags;
    vec2 distances;
    vec2 shrinking;
    vec2 lean;
    float gust_hertz;
    uint object_id;
    InstanceTraits traits;
};
SHARED_SIZE(GenusPart, 112)

SHARED_POINTER(ScatterCells, ScatterCell, 16)
SHARED_POINTER(ScatterInstances, ScatterInstance, 16)
SHARED_POINTER(GenusParts, GenusPart, 16)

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

// MaterialRecord::flags.
const uint material_unlit = 1u << 0;
const uint material_lobed = 1u << 1;
const uint material_blends = 1u << 2;  // its alpha weighs it, additive or not
const uint material_additive = 1u << 3;
const uint material_partly_clear = 1u << 4;  // see ShadowTransparency
const uint material_emits = 1u << 5;
const uint material_mirrors = 1u << 6;  // see MaterialData::is_mirror

struct MaterialRecord {
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;  // below which it is no part of a depth buffer; at 0, alpha is not tested
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    uint fingerprint;  // of its name and factors: the same whatever its slot
    uint flags;
    uint64_t more;       // the address of its LobesRecord or TerrainRecord, or of its graph's values
    float layer_cutoff;  // as alpha_cutoff, for translucent layers
    float reach;         // how far it may move a vertex, in metres
    uvec2 padding;
    TextureRecord base_color_texture;
    TextureRecord metallic_roughness_texture;
    TextureRecord normal_texture;
    TextureRecord occlusion_texture;
    TextureRecord emissive_texture;
};
SHARED_SIZE(MaterialRecord, 240)

/// As MaterialLobes.
struct LobesRecord {
    float ior;
    float specular;
    vec3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    vec3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    vec2 anisotropy_direction;
    float iridescence;
    float iridescence_ior;
    vec2 iridescence_thickness;
    float transmission;
    float thickness;
    float attenuation_distance;
    vec3 attenuation_color;
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
    float dispersion;
    TextureRecord specular_texture;
    TextureRecord specular_color_texture;
    TextureRecord clearcoat_texture;
    TextureRecord clearcoat_roughness_texture;
    TextureRecord clearcoat_normal_texture;
    TextureRecord sheen_color_texture;
    TextureRecord sheen_roughness_texture;
    TextureRecord anisotropy_texture;
    TextureRecord iridescence_texture;
    TextureRecord iridescence_thickness_texture;
    TextureRecord transmission_texture;
    TextureRecord thickness_texture;
    TextureRecord diffuse_transmission_texture;
    TextureRecord diffuse_transmission_color_texture;
};
SHARED_SIZE(LobesRecord, 568)
SHARED_POINTER(LobesRecords, LobesRecord, 4)

SHARED_POINTER(Instances, Instance, 16)
SHARED_POINTER(PreviousTransforms, PreviousTransform, 16)
SHARED_POINTER(InstanceTints, InstanceTint, 4)
SHARED_POINTER(Cells, Cell, 16)
SHARED_POINTER(MeshRecords, MeshRecord, 16)
SHARED_POINTER(MaterialRecords, MaterialRecord, 16)

struct SceneTables {
    Instances instances;
    Cells cells;
    MeshRecords meshes;
    MaterialRecords materials;
    Words posed;
    InstanceTints tints;
    ScatterCells scatter;
};
SHARED_SIZE(SceneTables, 56)

// What the shaders that fetch instances are specialized for.
const uint scene_has_poses = 1u << 0;
const uint scene_has_scatter = 1u << 1;
const uint scene_lacks_spreads = 1u << 2;
// These may change how a result is rounded, so they are only set for what is drawn, whatever else the renderer holds.
const uint scene_lacks_base_textures = 1u << 3;
const uint scene_lacks_other_textures = 1u << 4;  // those of the standard material

SHARED_END

#endif
