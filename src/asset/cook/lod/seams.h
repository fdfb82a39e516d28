#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// Where one primitive of a mesh meets others. They are simplified apart, so they stay sealed only while it is locked.
struct Seams {
    std::vector<uint> sites;
    double mesh_size = 0;  // the diagonal of all the primitives' box, in grid steps
};

/// For each primitive, the sites on its open borders at which another's border lies too.
std::vector<Seams> find_seams(std::span<const MeshData> primitives,
                              std::span<const std::vector<PackedVertex>> vertices);

/// A term to XOR into a corner's total. Around a vertex that is not on a border, each neighbour comes once before it
/// and once after, so its total ends at 0.
inline std::uint64_t border_term(uint next, uint previous) {
    constexpr std::uint64_t scramble = 0x9e3779b97f4a7c15;
    return ((next + std::uint64_t{1}) * scramble) ^ ((previous + std::uint64_t{1}) * scramble);
}

}  // namespace oriel
