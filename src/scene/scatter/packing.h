// From placed candidates to what the renderer is sent.
#pragma once

#include "scene/scatter/candidates.h"
#include "scene/scatter/scatter.h"

namespace oriel::scene {

/// A box around the origin and the present models of a genus.
struct GenusShape {
    vec3 center{0};
    vec3 half_size{0};
    float max_offset = 0;  // how far its graph moves a vertex, whatever the scale

    bool operator==(const GenusShape&) const = default;
};

std::vector<GenusShape> shapes_of(const Scatter& scatter);

/// Packs candidates into a batch. Each genus keeps the order of its candidates, and is cut into runs that are all full
/// but the last.
ScatterBatch pack(const Candidates& candidates, std::span<const GenusShape> shapes);

}  // namespace oriel::scene
