#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// The connected parts of a welded patch. It stays valid while triangles are removed or collapsed within parts.
struct Parts {
    struct Part {
        uint triangle_count = 0;
        double area = 0;
        dvec3 center{0};    // of its area
        bool loose = true;  // whether it lies wholly in this patch, so that it may move or go
    };
    std::vector<Part> parts;
    std::vector<uint> part_of_vertex;
    std::vector<uint> first_at_site;  // for each vertex, the first that has its site
};

/// `locked` is nonzero for each vertex that other patches share.
Parts find_parts(const Patch& patch, std::span<const std::uint8_t> locked);

inline double triangle_area(const dvec3& a, const dvec3& b, const dvec3& c) {
    return glm::length(glm::cross(b - a, c - a)) / 2;
}

}  // namespace oriel
