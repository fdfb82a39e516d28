#pragma once

#include <optional>
#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

class Bending;

struct SimplifyOptions {
    uint flags = 0;             // the mesh's attributes
    Box bounds;                 // the mesh's, in grid steps; no vertex leaves them
    float attribute_share = 1;  // how much attributes count beside shape
    bool ignore_topology = false;
    const Bending* bending = nullptr;  // of a mesh with a skin or morph targets, whose area is not restored
};

struct Simplified {
    Patch patch;
    float error = 0;  // against the patch that it came from, in grid steps
};

/// About half the triangles of a welded patch, with the same area and the `locked` vertices in place. Nothing if too
/// few can go.
std::optional<Simplified> simplify_patch(Patch patch, std::span<const std::uint8_t> locked,
                                         const SimplifyOptions& options);

}  // namespace oriel
