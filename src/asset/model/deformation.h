#pragma once

#include <span>
#include <vector>

#include "asset/model/deformation_format.h"

namespace oriel {

/// The skin and the morph targets of a mesh. Each vertex of the mesh's clusters holds an index into `vertices`.
struct Deformation {
    std::vector<RestVertex> vertices;
    std::vector<Influence> influences;
    std::vector<MorphDelta> deltas;  // deltas that are all zeros are left out
    uint target_count = 0;
    uint joint_count = 0;  // 0 without a skin; else its joints, plus one for vertices that have no weights
    bool has_normals = false;
    bool has_tangents = false;

    /// Returns the number of floats in a pose; see deformation_format.h.
    uint value_count() const { return target_count + joint_count * values_per_joint + 1; }

    std::span<const Influence> influences_of(const RestVertex& vertex) const {
        return std::span(influences).subspan(vertex.first_influence, vertex.influence_count);
    }
    std::span<const MorphDelta> deltas_of(const RestVertex& vertex) const {
        return std::span(deltas).subspan(vertex.first_delta, vertex.delta_count);
    }

    /// Returns the position of a vertex after morphing and skinning.
    vec3 position(uint vertex, std::span<const float> pose) const;

    /// Merges equal vertices, drops those that are not in `used`, and renumbers `used` to match.
    void weld(std::vector<uint>& used);
};

}  // namespace oriel
