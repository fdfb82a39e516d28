#pragma once

#include "asset/import/gltf/document.h"
#include "asset/model/uncooked_model.h"

namespace oriel::gltf {

/// Adds the file's animations to a model that already has its nodes. `flat_index` lists, for each node of the file, its
/// indices in the model. Channels of nodes that are not in the model are left out.
void read_clips(Document& document, std::span<const std::vector<uint>> flat_index, UncookedModel& model);

}  // namespace oriel::gltf
