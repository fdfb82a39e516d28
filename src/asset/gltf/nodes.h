#pragma once

#include "asset/gltf/pose.h"
#include "asset/model.h"

namespace oriel::gltf {

/// A glTF mesh in one pose.
struct MeshUse {
    Field mesh;
    Pose pose;
    std::string pose_key;  // equal for equal poses
};

/// The nodes of the default scene, whose `mesh` counts among `meshes`.
struct FlatScene {
    std::vector<ModelData::Node> nodes;
    std::vector<MeshUse> meshes;
};

FlatScene flatten_scene(Document& document);

}  // namespace oriel::gltf
