#pragma once

#include <oriel/enums.h>

#include <memory>
#include <span>
#include <vector>

#include "asset/model/bvh_topology.h"
#include "asset/model/deformation.h"

namespace oriel {

constexpr uint corner_count(Topology topology) {
    return topology == Topology::triangles ? 3 : topology == Topology::lines ? 2 : 1;
}

/// Geometry as plain arrays. Each attribute is either empty or as long as `positions`.
struct MeshData {
    Topology topology = Topology::triangles;
    std::vector<uint> indices;  // three, two or one for each primitive
    std::vector<vec3> positions;
    std::vector<vec3> normals;  // without them, faces are shaded flat
    std::vector<vec4> tangents;
    std::vector<vec2> uv0;
    std::vector<vec2> uv1;
    std::vector<vec4> colors;
    float opacity = 1;  // the fraction of the area that passes the alpha test; coarse levels preserve its coverage
    std::shared_ptr<const Deformation> deformation;  // null if the mesh is rigid
    std::vector<uint> rest_vertices;                 // an attribute: each vertex's index in `deformation`
    bool tangents_follow_uv0 = false;                // see cluster_tangents_follow_uv0
};

/// Cooked geometry, as the renderer draws it.
struct ClusterMesh {
    /// The block of asset/model/cluster_format.h, whose root is node 0. It is empty if the mesh draws nothing.
    std::vector<uint> words;
    uint node_count = 0;
    uint cluster_count = 0;
    uint tree_depth = 0;  // the most levels of nodes below the root: 0 if the root is a leaf
    Topology topology = Topology::triangles;
    std::uint64_t triangle_count = 0;  // the number of triangles in the source mesh
    Box bounds;

    /// The clusters of the coarsest level of detail, which are contiguous. A view that accepts `lod_error`, measured
    /// from `lod_sphere`, draws them without walking the tree. The sphere and the error bound those of every group.
    struct Coarsest {
        uint first_cluster = 0;
        uint cluster_count = 0;  // 0 if the cut has more than node_max_children clusters
        vec4 lod_sphere{0};
        float lod_error = 0;
    } coarsest;

    /// Null if the mesh is rigid. Otherwise the clusters and `bounds` hold the mesh before morphing and skinning.
    std::shared_ptr<const Deformation> deformation;

    /// The tree that rays walk: see asset/cook/bvh/mesh_bvh.h. If it is empty, a renderer builds one when it needs it.
    BvhTopology bvh;
};

/// Whether a mesh gets coarser levels of detail, or only its source triangles.
enum class Detail { all_levels, source_only };

}  // namespace oriel
