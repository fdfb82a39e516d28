#pragma once

#include "asset/model/deformation.h"

namespace oriel::scene {

/// Bounds a deformed mesh in any pose, at a cost that follows its joints and morph targets rather than its vertices.
class DeformationBounds {
public:
    explicit DeformationBounds(const Deformation& deformation);

    /// The vertices that one joint moves, at rest.
    struct Joint {
        uint joint = 0;
        vec3 center{0};
        vec3 half_size{0};
        double weight = 0;  // the sum over its vertices
    };
    const std::vector<Joint>& joints() const { return joints_; }

    Box bounds(std::span<const float> pose) const;

private:
    Box rest_;
    std::vector<Box> targets_;  // a box around the deltas of each morph target, and around 0
    std::vector<Joint> joints_;
    float rounding_ = 0;  // of the magnitudes that are summed into a position
};

}  // namespace oriel::scene
