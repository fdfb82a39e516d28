#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// Fewer triangles over the same vertices, and how far they stray, in grid steps.
struct Reduced {
    std::vector<uint> indices;
    float error = 0;
};

/// Collapses the cheapest edges of `source` until `target_triangles` are left or the next would pass `error_limit`.
/// Changes of the attributes among `flags` count as error, scaled by `attribute_share`. A mesh that will bend
/// gives `signatures`, which count too, and keeps its triangles even in size.
Reduced collapse_edges(std::span<const PackedVertex> vertices, std::span<const uint> source,
                       std::span<const std::uint8_t> locked, uint flags, float attribute_share,
                       std::size_t target_triangles, float error_limit, std::span<const vec3> signatures = {});

/// Merges vertices that are near each other, connected or not. Cruder, but no topology can stop it.
Reduced merge_vertices(std::span<const PackedVertex> vertices, std::span<const uint> source,
                       std::span<const std::uint8_t> locked, std::size_t target_triangles);

}  // namespace oriel
