#pragma once

#include <array>

#include "asset/gltf/deformer.h"

namespace oriel::gltf {

/// What a material asks of the primitives that it is drawn on.
struct VertexNeeds {
    /// The n of the TEXCOORD_n that its textures read as `uv0` and as `uv1`, where they do.
    std::array<std::optional<uint>, 2> uv_sets;
    bool tangents = false;
};

Topology read_topology(const Field& primitive);

/// A primitive's geometry, with strips, fans and loops turned into lists.
MeshData read_primitive(Document& document, const Field& primitive, const VertexNeeds& needs, const Deformer& deformer);

}  // namespace oriel::gltf
