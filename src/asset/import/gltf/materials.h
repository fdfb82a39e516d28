#pragma once

#include "asset/import/gltf/primitive.h"
#include "asset/import/gltf/textures.h"

namespace oriel::gltf {

struct ReadMaterial {
    std::shared_ptr<const MaterialData> material;  // its slots hold the placeholders of uncooked textures
    VertexNeeds needs;
};

/// Reads a material; an absent `field` gives glTF's default one. `taken` holds the needs of the other materials on the
/// same primitive, and the returned needs include them.
ReadMaterial read_material(Document& document, TextureReader& textures, const JsonCursor& field, bool force_unlit,
                           const VertexNeeds& taken);

}  // namespace oriel::gltf
