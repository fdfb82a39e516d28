// Simplifying a skinned or morphed mesh. The error in the rest pose is not enough: a straight tube needs no rings
// between its ends until it bends.
#pragma once

#include <array>

#include "asset/cook/lod/simplify.h"

namespace oriel {

class DeformingSimplifier {
public:
    /// `deformation` must outlive this object.
    DeformingSimplifier(const Deformation& deformation, float grid_step);

    /// Collapses edges of a welded patch toward `target_triangles`, and moves no vertex. Returns the error in grid
    /// steps: how far a source vertex may lie from the result, in any pose that does not stretch the mesh.
    float reduce(Patch& patch, std::span<const std::uint8_t> locked, const SimplifyOptions& options,
                 std::size_t target_triangles) const;

private:
    /// The contribution of one joint or morph target to the offset between two points.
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
    std::vector<float> levers_;  // the lever arm of each joint, in grid steps
};

}  // namespace oriel
