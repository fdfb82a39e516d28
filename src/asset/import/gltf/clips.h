#pragma once

#include "asset/import/gltf/document.h"
#include "asset/model/uncooked_model.h"

namespace oriel::gltf {

/// Adds the file's animations to a model that has its nodes. `flat_index` has the places there of each of the file's
/// nodes; channels of those that have none are left out.
void read_clips(Document& document, std::span<const std::vector<uint>> flat_index, UncookedModel& model);

}  // namespace oriel::gltf
