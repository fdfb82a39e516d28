// Mending the flaws that the meshes of any format may have.
#pragma once

#include <optional>

#include "asset/model/mesh.h"

namespace oriel {

/// Leaves out the triangles, lines or points that have a corner which is nowhere: its index is past the vertices, or
/// its position is NaN or past the limit. Returns the first such index, if there was one.
std::optional<uint> drop_flawed_primitives(MeshData& mesh);

/// Gives normals of zero length the direction of the faces around them.
void mend_normals(MeshData& mesh);

}  // namespace oriel
