#pragma once

#include "asset/import/gltf/primitive.h"
#include "asset/import/gltf/textures.h"

namespace oriel::gltf {

struct ReadMaterial {
    std::shared_ptr<const MaterialData> material;  // its slots hold the placeholders of uncooked textures
    VertexNeeds needs;
};

/// A vacant `field` gives glTF's default material. The needs that it returns include `taken`, those of other materials
/// on the same primitive.
ReadMaterial read_material(Document& document, TextureReader& textures, const JsonCursor& field, bool force_unlit,
                           const VertexNeeds& taken);

}  // namespace oriel::gltf
