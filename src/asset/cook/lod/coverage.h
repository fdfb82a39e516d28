// Preserving a mesh's projected area in its coarsest levels. With only a few triangles left, preserving surface area is
// not enough: solids cave in, and leaves stop hiding each other.
#pragma once

#include <array>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// The projected area of a mesh, from each of several directions.
class ProjectedArea {
public:
    /// Measures `patch`. `bounds` enclose it and all its coarser levels, and `opacity` is MeshData::opacity.
    ProjectedArea(const Patch& patch, const Box& bounds, float opacity);

    /// Reshapes a coarser level of the whole mesh until it covers the same areas, or as nearly as it can. No vertex
    /// moves further than `reach` or leaves the bounds. Returns whether any moved.
    bool restore(Patch& patch, float reach) const;

private:
    static constexpr std::size_t view_count = 16;
    using Areas = std::array<double, view_count>;

    class Fitting;

    Areas measure(const Patch& patch) const;
    /// Returns the area that `patch` lacks in each view, as a fraction of the mean wanted area.
    Areas shortfalls(const Patch& patch) const;

    Box bounds_;
    float opacity_;
    Areas wanted_;
};

}  // namespace oriel
