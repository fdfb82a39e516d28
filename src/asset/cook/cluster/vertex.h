#pragma once

#include <vector>

#include "asset/model/mesh.h"

namespace oriel {

/// A vertex as clusters store it. Absent attributes are zero and there is no padding, so equal vertices have equal
/// bytes.
struct PackedVertex {
    vec3 position{0};  // whole numbers of grid steps
    uint site = 0;     // shared by the vertices at one position, whatever their attributes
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

/// The cluster_has_* flags of the attributes worth storing. Normals that only repeat those of the faces are not.
uint attribute_flags(const MeshData& mesh);

/// Snaps positions to the grid, packs the attributes among `flags` and numbers the sites, each below the vertex count.
std::vector<PackedVertex> pack_vertices(const MeshData& mesh, uint flags, float grid_step);

/// The octahedral mapping (Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit Vectors").
uint pack_direction(vec3 direction);
vec3 unpack_direction(uint packed);
vec4 unpack_color(uvec2 packed);

}  // namespace oriel
