#pragma once

#include "asset/gltf/primitive.h"
#include "asset/gltf/textures.h"

namespace oriel::gltf {

struct ReadMaterial {
    std::shared_ptr<const MaterialData> material;  // null if it cannot be drawn, which a warning explains
    VertexNeeds needs;
};

/// A vacant `field` gives glTF's default material.
ReadMaterial read_material(Document& document, TexturePlan& textures, const Field& field, bool force_unlit);

}  // namespace oriel::gltf
