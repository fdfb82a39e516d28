#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// The result of simplification: fewer triangles over the same vertices, and their error in grid steps.
struct SimplifiedIndices {
    std::vector<uint> indices;
    float error = 0;
};

/// Collapses the cheapest edges of `source` until `target_triangles` are left, or the next collapse would exceed
/// `error_limit`. Changes in the attributes that are in `flags` count as error, scaled by `attribute_share`. A
/// deforming mesh passes `signatures`, which sum up how each vertex moves; they count as error too, and the triangles
/// are then kept even in size.
SimplifiedIndices collapse_edges(std::span<const PackedVertex> vertices, std::span<const uint> source,
                                 std::span<const std::uint8_t> locked, uint flags, float attribute_share,
                                 std::size_t target_triangles, float error_limit,
                                 std::span<const vec3> signatures = {});

/// Simplifies by merging nearby vertices, connected or not. This is cruder than edge collapse, but no topology blocks
/// it.
SimplifiedIndices merge_vertices(std::span<const PackedVertex> vertices, std::span<const uint> source,
                                 std::span<const std::uint8_t> locked, std::size_t target_triangles);

}  // namespace oriel
