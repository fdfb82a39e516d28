// Tangents as MikkTSpace makes them (Mikkelsen 2008, "Simulation of wrinkled surfaces revisited"). Normal maps are
// baked against those, and glTF asks for them where a mesh has none.
#pragma once

#include "asset/model/mesh.h"

namespace oriel {

/// Generates tangents that follow `uvs`, which has one entry for each vertex. Only a triangle mesh with normals gets
/// them. A vertex whose triangles need different tangents, as on a mirror seam, is copied to the end of the arrays.
/// Returns the original of each copy.
std::vector<uint> add_tangents(MeshData& mesh, std::span<const vec2> uvs);

/// Works as `add_tangents` does, for a mesh that may be given a normal map later. It leaves the mesh as it is if `uvs`
/// have so many seams that the copies would spoil its levels of detail.
std::vector<uint> add_default_tangents(MeshData& mesh, std::span<const vec2> uvs);

/// Removes all the tangents if any triangle with an area has only zero-length ones. Returns whether it did.
bool drop_void_tangents(MeshData& mesh);

}  // namespace oriel
