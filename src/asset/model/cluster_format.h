// The memory layout of a cooked mesh, on both the CPU and the GPU: one block of nodes, then clusters, then cluster
// data. Every offset counts 16-byte units forward from the struct that holds it, so the block works at any address.
#ifndef ORIEL_ASSET_CLUSTER_FORMAT_H
#define ORIEL_ASSET_CLUSTER_FORMAT_H

#include "base/shared.h"

SHARED_BEGIN

const uint cluster_max_triangles = 128;
const uint cluster_max_vertices = 128;
const uint cluster_index_bits = 7;
const uint cluster_offset_unit = 16;
const uint node_max_children = 64;

// Cluster::layout_bits holds vertex count | triangle count << 8 | LOD level << 16 | these flags. The first flag marks
// tangents that were generated from `uv0` for no particular material; they suit only a normal map whose transform
// neither rotates nor mirrors `uv0`.
const uint cluster_tangents_follow_uv0 = 1u << 23;
const uint cluster_has_normal = 1u << 24;   // 1 word: octahedral, as packSnorm2x16
const uint cluster_has_tangent = 1u << 25;  // 1 word: octahedral; bit 0 is set if the bitangent's sign is negative
const uint cluster_has_uv0 = 1u << 26;      // 2 floats
const uint cluster_has_uv1 = 1u << 27;      // 2 floats
const uint cluster_has_color = 1u << 28;    // 2 words: linear RGBA, as packUnorm2x16
// A point or a line is four vertices, (p, p, p, p) or (a, a, b, b), and the triangles (0, 1, 2) and (2, 1, 3) over
// them. The vertex function spreads them on screen.
const uint cluster_of_points = 1u << 29;
const uint cluster_of_lines = 1u << 30;
const uint cluster_has_rest_vertex = 1u << 31;  // 1 word: an index among the mesh's RestVertices

/// Up to 128 triangles. Its data is three runs of 32-bit words, with bit fields packed from the low bit up:
///  1. triangles: three 7-bit vertex numbers each, counter-clockwise, the first in the lowest bits;
///  2. positions: x, y and z of each vertex less `grid_min`, in bit_width(grid_size) bits an axis (0 to 25);
///  3. attributes: for each vertex, the words of each attribute present, in the order of the flags.
/// A reader may touch 16 bytes past the last run, which the block must hold.
struct Cluster {
    ivec3 grid_min;   // a position is vec3(grid_min + field) * grid_step, exactly: magnitudes stay within 2^24
    float grid_step;  // a power of two, the same for the whole mesh
    uvec3 grid_size;  // the largest field of each axis
    uint layout_bits;
    vec4 lod_sphere;  // an exact copy of the sphere of the group that was simplified to make this cluster
    float lod_error;  // that group's error, in the mesh's units; 0 for source triangles
    uint cone;        // packSnorm4x8 of meshoptimizer's cone axis and cutoff; a cutoff of 1 never culls
    uint data_offset;
    uint index;  // the cluster's index in its mesh
};
SHARED_SIZE(Cluster, 64)

SHARED_FUNCTION uint vertex_count(Cluster cluster) {
    return cluster.layout_bits & 0xff;
}
SHARED_FUNCTION uint triangle_count(Cluster cluster) {
    return (cluster.layout_bits >> 8) & 0xff;
}
SHARED_FUNCTION uint lod_level(Cluster cluster) {
    return (cluster.layout_bits >> 16) & 0x7f;
}

/// A node of the tree that culling walks. A leaf is a group of clusters that were simplified together, and holds the
/// error of the result; an inner node bounds its children's boxes, spheres and errors. A view descends into a node
/// whose error is too large for it, and draws those clusters of a leaf whose own error is small enough.
struct ClusterNode {
    vec3 box_center;
    uint child_offset;
    vec3 box_half_size;
    uint child_count;  // 1 to node_max_children, side by side
    vec4 lod_sphere;
    float lod_error;  // `never_simplified` where no coarser version exists
    uint is_leaf;     // 1: the children are Clusters; 0: they are ClusterNodes
    uvec2 padding;
};
SHARED_SIZE(ClusterNode, 64)

const float never_simplified = 3.0e38f;

SHARED_POINTER(Clusters, Cluster, 16)
SHARED_POINTER(ClusterNodes, ClusterNode, 16)

SHARED_END

#endif
