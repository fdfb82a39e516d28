// How a model shades itself from the sky, found by treating its triangles as a fog on a coarse grid.
#pragma once

#include "asset/generate/nature/parts.h"

namespace oriel::nature {

class Shelter {
public:
    explicit Shelter(const Part& part);

    struct Opening {
        float share;     // of the light that would come from the side asked for
        vec3 direction;  // the mean of those that are open; short where they cancel
    };

    /// Directions count by how well they agree with `side`. The shorter that is, the more they count alike.
    Opening opening_at(vec3 point, vec3 side) const;
    float cell_size() const { return cell_size_; }

private:
    static constexpr int cells = 28;

    /// Nothing outside the grid.
    std::optional<std::size_t> cell_at(vec3 point) const;

    vec3 corner_{0};
    float cell_size_ = 1;
    std::vector<float> depths_;  // optical, across each cell
};

}  // namespace oriel::nature
