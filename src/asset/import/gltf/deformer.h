#pragma once

#include "asset/import/gltf/vertex_source.h"
#include "asset/model/mesh.h"

namespace oriel::gltf {

/// What a node deforms its mesh with.
struct Deformer {
    std::vector<float> morph_weights;  // at rest; one for each target of the mesh
    std::optional<uint> skin_joints;   // how many its skin has
};

/// Whether targets of the mesh change texture coordinates or colours. Those are fixed at their weights at rest.
bool has_fixed_targets(const JsonCursor& mesh);

/// Reads the skin and morph targets of `mesh`, which was read from `source`, if it has any. Targets of texture
/// coordinates and colours are added to `mesh` at their rest weights.
std::optional<Deformation> read_deformation(const Deformer& deformer, VertexSource& source, MeshData& mesh);

}  // namespace oriel::gltf
