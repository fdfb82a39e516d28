#pragma once

#include <array>

#include "asset/import/gltf/deformer.h"
#include "asset/model/uncooked_model.h"

namespace oriel::gltf {

/// What a material asks of the primitives that it is drawn on.
struct VertexNeeds {
    /// The n of the TEXCOORD_n that its textures read as `uv0` and as `uv1`, where they do.
    std::array<std::optional<uint>, 2> uv_sets;
    /// The coordinates of its normal map, or of whatever else needs tangents: those follow them.
    struct TangentUvs {
        uint place;  // 0 for `uv0`, 1 for `uv1`
        glm::mat2 transform;
    };
    std::optional<TangentUvs> tangents;
};

Topology read_topology(const JsonCursor& primitive);

/// A primitive's geometry, with strips, fans and loops turned into lists.
UncookedGeometry read_primitive(Document& document, const JsonCursor& primitive, const VertexNeeds& needs,
                                const Deformer& deformer);

}  // namespace oriel::gltf
