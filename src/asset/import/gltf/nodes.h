#pragma once

#include "asset/import/gltf/deformer.h"
#include "asset/model/model.h"

namespace oriel::gltf {

/// A glTF mesh, with the skin and the morph weights that a node applies to it.
struct MeshUse {
    JsonCursor mesh;
    Deformer deformer;
    std::string deformer_key;  // equal for deformers that give equal geometry
};

/// The nodes of the default scene in one list, followed by any joints from outside it. A node's `mesh` is an index into
/// `meshes`.
struct FlatScene {
    std::vector<ModelData::Node> nodes;
    std::vector<MeshUse> meshes;
    std::vector<SkinData> skins;
    std::vector<std::vector<uint>> flat_index;  // for each node of the file, its indices in `nodes`
};

FlatScene flatten_scene(Document& document);

}  // namespace oriel::gltf
