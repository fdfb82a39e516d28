// A skinned vertex is a weighted mean of where its joints put it, so it lies within the box around their boxes.
#include "scene/animation/deformation_bounds.h"

#include <algorithm>

namespace oriel::scene {

DeformationBounds::DeformationBounds(const Deformation& deformation)
    : targets_(deformation.target_count, Box{dvec3(0), dvec3(0)}) {
    std::vector<Box> boxes(deformation.joint_count);
    std::vector<double> weights(deformation.joint_count);
    uint most_terms = 0;
    for (const RestVertex& vertex : deformation.vertices) {
        rest_.add(vertex.position);
        for (const MorphDelta& delta : deformation.deltas_of(vertex)) targets_[delta.target].add(delta.position);
        for (const auto [joint, weight] : deformation.influences_of(vertex)) {
            boxes[joint].add(vertex.position);
            weights[joint] += weight;
        }
        most_terms = std::max(most_terms, vertex.influence_count + vertex.delta_count);
    }
    for (uint joint = 0; joint < boxes.size(); ++joint) {
        if (boxes[joint].empty()) continue;
        joints_.push_back({joint, boxes[joint].center(), boxes[joint].half_size(), weights[joint]});
    }
    constexpr uint other_roundings = 8;
    rounding_ = float(most_terms + other_roundings) * std::numeric_limits<float>::epsilon();
}

Box DeformationBounds::bounds(std::span<const float> pose) const {
    dvec3 shift(0), growth(0);
    for (std::size_t target = 0; target < targets_.size(); ++target) {
        shift += targets_[target].center() * double(pose[target]);
        growth += targets_[target].half_size() * std::abs(double(pose[target]));
    }
    if (joints_.empty()) {
        const dvec3 center = rest_.center() + shift, half_size = rest_.half_size() + growth;
        const dvec3 reach = half_size + (glm::abs(center) + half_size) * double(rounding_);
        return {center - reach, center + reach};
    }

    const vec4 moved(vec3(shift), 0), grown(vec3(growth), 0);
    vec3 low(std::numeric_limits<float>::infinity()), high = -low;
    for (const Joint& joint : joints_) {
        const vec4 center = vec4(joint.center, 1) + moved, half_size = vec4(joint.half_size, 0) + grown;
        const vec4 padded = half_size + (glm::abs(center) + half_size) * rounding_;
        const float* values = &pose[targets_.size() + std::size_t{joint.joint} * values_per_joint];
        for (int axis = 0; axis < 3; ++axis, values += 4) {
            const vec4 row(values[0], values[1], values[2], values[3]);
            const vec4 sizes(std::abs(row.x), std::abs(row.y), std::abs(row.z), std::abs(row.w));
            const float middle = glm::dot(row, center), reach = glm::dot(sizes, padded);
            low[axis] = std::min(low[axis], middle - reach);
            high[axis] = std::max(high[axis], middle + reach);
        }
    }
    return {low, high};
}

}  // namespace oriel::scene
