// Baked ambient occlusion: how a model shades itself from the sky. Its triangles are treated as fog on a coarse grid.
#pragma once

#include "asset/generate/nature/submesh.h"

namespace oriel::nature {

class SkyOcclusion {
public:
    explicit SkyOcclusion(const Submesh& submesh);

    struct BentCone {
        float visibility;  // the fraction of the light from the given side that arrives
        vec3 direction;    // the mean of the unoccluded directions; it is short where they cancel
    };

    /// Casts rays from a point, and weights each by its agreement with `side`. A shorter `side` weights them more
    /// evenly.
    BentCone bent_cone_at(vec3 point, vec3 side) const;
    float cell_size() const { return cell_size_; }

private:
    static constexpr int cells = 28;

    /// Returns the index of the cell that holds a point, or nothing outside the grid.
    std::optional<std::size_t> cell_at(vec3 point) const;

    vec3 corner_{0};
    float cell_size_ = 1;
    std::vector<float> depths_;  // the optical depth across each cell
};

}  // namespace oriel::nature
