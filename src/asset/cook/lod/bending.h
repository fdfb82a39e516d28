// Simplifying a mesh that a skin or morph targets will move. A straight tube needs no rings between its ends until it
// bends, so the error at rest says too little.
#pragma once

#include <array>

#include "asset/cook/lod/simplify.h"

namespace oriel {

class Bending {
public:
    /// `deformation` must outlive it.
    Bending(const Deformation& deformation, float grid_step);

    /// Collapses edges of a welded patch toward `target_triangles`, moving no vertex. Returns how far any of its
    /// vertices may then be from the surface in any pose with no stretch, in grid steps.
    float reduce(Patch& patch, std::span<const std::uint8_t> locked, const SimplifyOptions& options,
                 std::size_t target_triangles) const;

private:
    /// What one joint or target makes of the difference between two points.
    struct Term {
        uint key = 0;  // a joint, or a target counted after the joints
        vec4 sum{0};   // an offset, and for a joint a weight
    };

    std::vector<vec3> signatures(const Patch& patch) const;
    float stray(const PackedVertex& vertex, const std::array<const PackedVertex*, 3>& corners, vec3 shares,
                std::vector<Term>& terms) const;
    float measure(const Patch& patch, std::span<const uint> coarse) const;

    const Deformation& deformation_;
    float grid_step_;
    std::vector<float> levers_;  // of each joint, in grid steps
};

}  // namespace oriel
