// What the renderer takes for granted. Each function throws an Error that says what is wrong.
#pragma once

#include "asset/model/model.h"

namespace oriel::baked {

void validate(const TextureData& texture);
void validate(const MaterialData& material);
void validate(const MaterialLobes& lobes);
void validate(const ClusterMesh& mesh);
void validate(const ModelData::Node& node, std::size_t index, std::size_t mesh_count);

/// For a mesh that has passed `validate`: that its clusters and its deformation, or lack of one, agree.
void validate_deformation(const ClusterMesh& mesh);
/// For a model whose nodes have passed: its skins and clips, and that each node suits what deforms its mesh.
void validate_animation(const ModelData& model);

}  // namespace oriel::baked
