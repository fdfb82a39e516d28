// Checking that a baked model keeps the invariants that the renderer relies on. Each function throws an Error that says
// what is wrong.
#pragma once

#include "asset/model/model.h"

namespace oriel::baked {

void validate(const TextureData& texture);
void validate(const MaterialData& material);
void validate(const MaterialLobes& lobes);
void validate(const ClusterMesh& mesh);
void validate(const ModelData::Node& node, std::size_t index, std::size_t mesh_count);

/// Checks that a mesh's clusters agree with its deformation, or with its having none. The mesh must have passed
/// `validate`.
void validate_deformation(const ClusterMesh& mesh);
/// Checks a model's skins and clips, and that each node matches the deformation of its mesh. The nodes must have passed
/// `validate`.
void validate_animation(const ModelData& model);
void validate_joints(const ModelData& model);

}  // namespace oriel::baked
