// Built-in shapes, centred on the origin, with normals and texture coordinates.
#pragma once

#include "asset/model/mesh.h"

namespace oriel {

MeshData make_box(vec3 size = vec3(1));

/// Makes a sphere as a latitude-longitude grid of `segments` x `segments` quads, with its poles on the Y axis. Each
/// quad at a pole has one triangle of zero area, which counts among the source's 2 * segments^2 but is not drawn.
MeshData make_sphere(float radius = 0.5f, uint segments = 64);

/// Makes a rectangle in the XZ plane, facing +Y, from `segments` x `segments` quads.
MeshData make_plane(vec2 size = vec2(1), uint segments = 1);

/// Makes a cylinder along the Y axis, with both ends closed.
MeshData make_cylinder(float radius = 0.5f, float height = 1, uint segments = 64);

/// Makes a capsule along the Y axis, whose hemispheres have their centres `length` apart.
MeshData make_capsule(float radius = 0.5f, float length = 1, uint segments = 64);

}  // namespace oriel
