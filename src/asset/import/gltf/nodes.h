#pragma once

#include "asset/import/gltf/deformer.h"
#include "asset/model/model.h"

namespace oriel::gltf {

/// A glTF mesh, and what deforms it.
struct MeshUse {
    JsonCursor mesh;
    Deformer deformer;
    std::string deformer_key;  // equal for those that give equal geometry
};

/// The nodes of the default scene, whose `mesh` counts among `meshes`, then any joints from outside it.
struct FlatScene {
    std::vector<ModelData::Node> nodes;
    std::vector<MeshUse> meshes;
    std::vector<SkinData> skins;
    std::vector<std::vector<uint>> flat_index;  // for each of the file's nodes, its places among `nodes`
};

FlatScene flatten_scene(Document& document);

}  // namespace oriel::gltf
