#pragma once

#include <span>

#include "asset/import/gltf/nodes.h"
#include "asset/model/uncooked_model.h"

namespace oriel::gltf {

/// Adds a mesh to `model` for each of `uses`, with its materials, textures and variants. The vertices and images are
/// read only when the model is cooked, so `document` must outlive that.
void read_meshes(Document& document, std::span<const MeshUse> uses, UncookedModel& model);

}  // namespace oriel::gltf
