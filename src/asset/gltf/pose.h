#pragma once

#include "asset/gltf/vertex_source.h"
#include "asset/mesh.h"

namespace oriel::gltf {

/// How a node deforms its mesh when nothing is animated.
struct Pose {
    std::vector<float> morph_weights;
    std::vector<dmat4> joints;  // scene_from_mesh of each joint; empty without a skin
};

/// Applies the morph targets and then the skin to `mesh`, which was read from `source`.
void apply_pose(const Pose& pose, VertexSource& source, MeshData& mesh);

}  // namespace oriel::gltf
