// What fitting a tree and walking it share.
#ifndef ORIEL_RENDER_RAY_BVH_GLSL
#define ORIEL_RENDER_RAY_BVH_GLSL

#include "render/ray/bvh_data.h"
#include "render/scene/triangle.glsl"

float largest_of(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

float least_of(vec3 v) {
    return min(min(v.x, v.y), v.z);
}

// In a dispatch that `bvh_groups` has sized.
uint bvh_thread_index() {
    return gl_WorkGroupID.y * bvh_groups_per_row * bvh_group_size + gl_GlobalInvocationID.x;
}

uint64_t in_tree(uint64_t root, uint offset) {
    return root + uint64_t(offset) * bvh_unit;
}

// Of a ray's origin, and of a node's place and size. Boxes are widened by this much of each, which is more than the
// tests of a box and of a triangle can err by together. So a ray never slips between the triangles of a mesh.
const float box_rounding = 2e-6;

// Each word of a node holds the sides of two slots. The even slot's is its low half. The odd slot's is the whole word,
// whose high half has been chosen with the low half in mind.
vec3 sides_in(uvec3 words, uint slot) {
    return uintBitsToFloat(slot % 2 == 0 ? words << 16 : words);
}

// A bit for each slot that holds something.
uint used_slots(uint slots) {
    return (slots | slots >> 16) & 0xff;
}

// The corners of a child's box.
mat2x3 child_box(uint64_t address, uint slot) {
    MutableBvhNodes node = MutableBvhNodes(address);
    const uint word = slot / 2;
    const uvec3 low = uvec3(node.at[0].sides[0][word], node.at[0].sides[2][word], node.at[0].sides[4][word]);
    const uvec3 high = uvec3(node.at[0].sides[1][word], node.at[0].sides[3][word], node.at[0].sides[5][word]);
    return mat2x3(node.at[0].center + sides_in(low, slot), node.at[0].center + sides_in(high, slot));
}

// The inverse of an instance's linear part. A flattened instance is given a hair of thickness, so that it has one.
mat3 object_from_world(InstanceInView placement) {
    const float least_thickness = 1e-6;
    mat3 linear = linear_part(placement) / placement.scale;
    mat3 areas = cofactors(linear);
    const vec3 sizes = vec3(length(areas[0]), length(areas[1]), length(areas[2]));
    const float area = largest_of(sizes);
    if (!(area > 1e-30)) return mat3(0);
    if (abs(dot(linear[0], areas[0])) < least_thickness * area / 2) {
        linear += areas * (least_thickness / area);
        areas = cofactors(linear);
    }
    return transpose(areas) / dot(linear[0], areas[0]) / placement.scale;
}

uint64_t cluster_of(uint64_t mesh_block, uint reference) {
    const uint record_bytes = 64;
    return mesh_block + uint64_t(reference / cluster_max_triangles) * record_bytes;
}

Triangle fetch_referenced(SceneTables scene, ViewRow view, uint instance, uint reference) {
    const InstanceInView placement = fetch_instance(scene, view, instance);
    return fetch_triangle(view, placement, cluster_of(scene.meshes.at[placement.mesh].root, reference),
                          reference % cluster_max_triangles);
}

// The corners in the mesh's space, as the instance's material moves them.
mat3 displaced_corners(Triangle triangle) {
    const mat3 inverse = object_from_world(triangle.placement);
    // Neighbours must agree on a shared vertex.
    precise mat3 corners = triangle.object;
    for (int corner = 0; corner < 3; ++corner) {
        const vec3 offset = triangle.offsets[corner];
        corners[corner] += inverse[0] * offset.x + inverse[1] * offset.y + inverse[2] * offset.z;
    }
    return corners;
}

#endif
