#pragma once

#include <span>
#include <vector>

#include "asset/model/deformation_format.h"

namespace oriel {

/// The skin and the morph targets of a mesh. Each vertex of its clusters names one of `vertices`.
struct Deformation {
    std::vector<RestVertex> vertices;
    std::vector<Influence> influences;
    std::vector<MorphDelta> deltas;  // none that is all zeros
    uint target_count = 0;
    uint joint_count = 0;  // 0 without a skin; else the skin's, and one more for the vertices that follow none
    bool has_normals = false;
    bool has_tangents = false;

    /// The length of a pose.
    uint value_count() const { return target_count + joint_count * values_per_joint + 1; }

    std::span<const Influence> influences_of(const RestVertex& vertex) const {
        return std::span(influences).subspan(vertex.first_influence, vertex.influence_count);
    }
    std::span<const MorphDelta> deltas_of(const RestVertex& vertex) const {
        return std::span(deltas).subspan(vertex.first_delta, vertex.delta_count);
    }

    /// Where a pose puts a vertex.
    vec3 position(uint vertex, std::span<const float> pose) const;

    /// Keeps one of each kind of vertex that `used` names, and renumbers `used`.
    void weld(std::vector<uint>& used);
};

}  // namespace oriel
