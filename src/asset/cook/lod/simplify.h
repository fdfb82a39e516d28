#pragma once

#include <optional>
#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

class DeformingSimplifier;

struct SimplifyOptions {
    uint flags = 0;             // the cluster_has_* flags of the mesh's attributes
    Box bounds;                 // the mesh's bounds in grid steps; no vertex leaves them
    float attribute_share = 1;  // the weight of attribute error, relative to geometric error
    bool ignore_topology = false;
    const DeformingSimplifier* deforming = nullptr;  // set for a skinned or morphed mesh, whose area is not restored
};

struct SimplifiedPatch {
    Patch patch;
    float error = 0;  // the error against the input patch, in grid steps
};

/// Simplifies a welded patch to about half its triangles, keeping its area and leaving the `locked` vertices in place.
/// Returns nothing if too few triangles can be removed.
std::optional<SimplifiedPatch> simplify_patch(Patch patch, std::span<const std::uint8_t> locked,
                                              const SimplifyOptions& options);

}  // namespace oriel
