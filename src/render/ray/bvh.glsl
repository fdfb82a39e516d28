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

uint64_t in_tree(uint64_t root, uint offset) {
    return root + uint64_t(offset) * bvh_unit;
}

vec3 steps_of(uint steps_xy, uint step_z_and_contents) {
    return uintBitsToFloat(uvec3(steps_xy << 16, steps_xy, step_z_and_contents) & 0xffff0000);
}

// A bit for each slot that holds something.
uint used_slots(uint slots) {
    return (slots | slots >> 16) & 0xff;
}

// The corners of a child's box.
mat2x3 child_box(BvhNode node, uint slot) {
    const bool is_late = slot >= 4;
    const uvec3 low = is_late ? uvec3(node.x.y, node.y.y, node.z.y) : uvec3(node.x.x, node.y.x, node.z.x);
    const uvec3 high = is_late ? uvec3(node.x.w, node.y.w, node.z.w) : uvec3(node.x.z, node.y.z, node.z.z);
    const vec3 steps = steps_of(node.steps_xy, node.step_z_and_contents);
    const uint shift = slot % 4 * 8;
    return mat2x3(node.origin + vec3(low >> shift & 0xff) * steps, node.origin + vec3(high >> shift & 0xff) * steps);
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

uint reference_to(uint64_t mesh_block, uint64_t cluster, uint number) {
    const uint record_bytes = 64;
    return uint((cluster - mesh_block) / record_bytes) * cluster_max_triangles + number;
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
