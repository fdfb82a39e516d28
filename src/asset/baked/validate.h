// What the renderer takes for granted. Each function throws an Error that says what is wrong.
#pragma once

#include "asset/model.h"

namespace oriel::baked {

void validate(const TextureData& texture);
void validate(const MaterialData& material);
void validate(const ClusterMesh& mesh);
void validate(const ModelData::Node& node, std::size_t index, std::size_t mesh_count);

}  // namespace oriel::baked
