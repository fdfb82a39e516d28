#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// A cluster before it is encoded. Lengths are in grid steps.
struct DraftCluster {
    Patch patch;
    vec4 bounds{0};  // a sphere around its own vertices
    vec4 lod_sphere{0};
    float lod_error = 0;
    uint level = 0;
};

/// Splits a welded patch into compact, nearly full clusters of source detail.
std::vector<DraftCluster> split_patch(const Patch& patch);

/// Splits a whole mesh of any topology into clusters. Primitives with two corners at one position are dropped.
std::vector<DraftCluster> split_mesh(std::span<const PackedVertex> vertices, std::span<const uint> indices,
                                     Topology topology);

/// Concatenates lists, by moving their elements.
template <class T>
std::vector<T> joined(std::vector<std::vector<T>> parts) {
    std::vector<T> all;
    for (std::vector<T>& part : parts) {
        all.insert(all.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
    }
    return all;
}

}  // namespace oriel
