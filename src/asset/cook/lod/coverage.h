// Once a mesh is down to a few triangles, keeping their area no longer keeps what they cover: solids cave in, and
// leaves stop hiding each other. This measures the cover itself, from all around, and restores it.
#pragma once

#include <array>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// The area that a mesh covers from each of several directions.
class Coverage {
public:
    /// Measures `patch`. `bounds` hold it and all its coarser levels; `opacity` is that of its MeshData.
    Coverage(const Patch& patch, const Box& bounds, float opacity);

    /// Reshapes a coarser level of the whole mesh until it covers the same areas, or as nearly as it can. No vertex
    /// moves further than `reach` or leaves the bounds. Returns whether any moved.
    bool restore(Patch& patch, float reach) const;

private:
    static constexpr std::size_t view_count = 16;
    using Areas = std::array<double, view_count>;

    class Fitting;

    Areas measure(const Patch& patch) const;
    /// What `patch` lacks in each view, as a share of the mean wanted area.
    Areas shortfalls(const Patch& patch) const;

    Box bounds_;
    float opacity_;
    Areas wanted_;
};

}  // namespace oriel
