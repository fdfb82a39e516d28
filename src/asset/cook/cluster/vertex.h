#pragma once

#include <vector>

#include "asset/model/mesh.h"

namespace oriel {

/// A vertex as clusters store it. Absent attributes are zero and there is no padding, so equal vertices have equal
/// bytes.
struct PackedVertex {
    vec3 position{0};  // whole numbers of grid steps
    uint site = 0;     // an id that all the vertices at one position share, whatever their attributes
    uint normal = 0;
    uint tangent = 0;
    vec2 uv0{0};
    vec2 uv1{0};
    uvec2 color{0};
    uint rest_vertex = 0;
};

/// Some of a mesh's triangles, with a copy of just their vertices.
struct Patch {
    std::vector<PackedVertex> vertices;
    std::vector<uint> indices;

    std::size_t triangle_count() const { return indices.size() / 3; }
    const float* positions() const { return &vertices.front().position.x; }
    void append(const Patch& other);
    /// Merges equal vertices and drops unused ones.
    void weld();
};

/// Returns the cluster_has_* flags of the attributes worth storing. Normals that equal the face normals are left out.
uint attribute_flags(const MeshData& mesh);

/// Snaps positions to the grid, packs the attributes that are in `flags`, and gives each position a site id below the
/// vertex count.
std::vector<PackedVertex> pack_vertices(const MeshData& mesh, uint flags, float grid_step);

/// The octahedral mapping (Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit Vectors").
uint pack_direction(vec3 direction);
vec3 unpack_direction(uint packed);
vec4 unpack_color(uvec2 packed);

}  // namespace oriel
