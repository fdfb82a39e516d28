#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// The islands (connected components) of a welded patch. They stay valid while triangles are removed or collapsed
/// within islands.
struct Islands {
    struct Island {
        uint triangle_count = 0;
        double area = 0;
        dvec3 center{0};    // the centroid of the island's area
        bool loose = true;  // true if the island lies wholly in this patch, so that it may be moved or removed
    };
    std::vector<Island> islands;
    std::vector<uint> island_of_vertex;
    std::vector<uint> first_at_site;  // for each vertex, the first vertex at the same position
};

/// Finds the islands of a patch. `locked` is nonzero for each vertex that other patches share.
Islands find_islands(const Patch& patch, std::span<const std::uint8_t> locked);

inline double triangle_area(const dvec3& a, const dvec3& b, const dvec3& c) {
    return glm::length(glm::cross(b - a, c - a)) / 2;
}

}  // namespace oriel
