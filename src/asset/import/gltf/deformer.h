#pragma once

#include "asset/import/gltf/vertex_source.h"
#include "asset/model/mesh.h"

namespace oriel::gltf {

/// The skin and the morph weights that a node applies to its mesh.
struct Deformer {
    std::vector<float> morph_weights;  // the rest weight of each morph target of the mesh
    std::optional<uint> skin_joints;   // the number of joints in the node's skin, if it has one
};

/// True if morph targets of the mesh change texture coordinates or colours. Such changes stay at their rest weights.
bool has_fixed_targets(const JsonCursor& mesh);

/// Reads the skin and morph targets of `mesh`, which was read from `source`, if it has any. Targets of texture
/// coordinates and colours are added to `mesh` at their rest weights.
std::optional<Deformation> read_deformation(const Deformer& deformer, VertexSource& source, MeshData& mesh);

}  // namespace oriel::gltf
