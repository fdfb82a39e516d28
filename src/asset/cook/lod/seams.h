#pragma once

#include <span>

#include "asset/cook/cluster/vertex.h"

namespace oriel {

/// The positions at which one primitive of a mesh meets the others. Primitives are simplified separately, so they stay
/// sealed only while these are locked.
struct Seams {
    std::vector<uint> sites;
    double mesh_size = 0;  // the diagonal of all the primitives' box, in grid steps
};

/// Returns, for each primitive, the positions on its open borders that lie on another primitive's border too.
std::vector<Seams> find_seams(std::span<const MeshData> primitives,
                              std::span<const std::vector<PackedVertex>> vertices);

/// Returns a hash for finding open borders. XOR it over the triangles around a vertex: the total is 0 unless the vertex
/// is on a border, since each neighbour then appears once as `next` and once as `previous`.
inline std::uint64_t border_term(uint next, uint previous) {
    constexpr std::uint64_t scramble = 0x9e3779b97f4a7c15;
    return ((next + std::uint64_t{1}) * scramble) ^ ((previous + std::uint64_t{1}) * scramble);
}

}  // namespace oriel
