#pragma once

#include <array>

#include "asset/import/gltf/deformer.h"
#include "asset/model/uncooked_model.h"

namespace oriel::gltf {

/// The vertex attributes that a material needs from the primitives that it is drawn on.
struct VertexNeeds {
    /// For `uv0` and `uv1`, the n of the TEXCOORD_n that the material's textures read, if any do.
    std::array<std::optional<uint>, 2> uv_sets;
    /// The texture coordinates that tangents must follow: those of the normal map, or of whatever else needs tangents.
    struct TangentUvs {
        uint place;  // 0 for `uv0`, 1 for `uv1`
        glm::mat2 transform;
    };
    std::optional<TangentUvs> tangents;
};

Topology read_topology(const JsonCursor& primitive);

/// Reads a primitive's geometry, and turns strips, fans and loops into lists.
UncookedGeometry read_primitive(Document& document, const JsonCursor& primitive, const VertexNeeds& needs,
                                const Deformer& deformer);

}  // namespace oriel::gltf
