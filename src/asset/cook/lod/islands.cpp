#include "asset/cook/lod/islands.h"

#include <bit>

namespace oriel {
namespace {

constexpr uint none = ~0u;

std::vector<uint> find_first_at_site(std::span<const PackedVertex> vertices) {
    const std::size_t mask = std::bit_ceil(vertices.size() * 2) - 1;
    std::vector<uint> table(mask + 1, none), first(vertices.size());
    for (uint vertex = 0; vertex < vertices.size(); ++vertex) {
        const uint site = vertices[vertex].site;
        std::size_t slot = site * 0x9e3779b97f4a7c15 >> 32 & mask;
        while (table[slot] != none && vertices[table[slot]].site != site) slot = (slot + 1) & mask;
        if (table[slot] == none) table[slot] = vertex;
        first[vertex] = table[slot];
    }
    return first;
}

uint find_root(std::vector<uint>& parents, uint vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

}  // namespace

Islands find_islands(const Patch& patch, std::span<const std::uint8_t> locked) {
    Islands result{.island_of_vertex = std::vector<uint>(patch.vertices.size()),
                   .first_at_site = find_first_at_site(patch.vertices)};
    std::vector<uint> parents = result.first_at_site;
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        for (const std::size_t corner : {1, 2}) {
            const uint one = find_root(parents, patch.indices[i]),
                       other = find_root(parents, patch.indices[i + corner]);
            parents[std::max(one, other)] = std::min(one, other);
        }
    }
    for (uint vertex = 0; vertex < parents.size(); ++vertex) {
        const uint root = find_root(parents, vertex);
        if (root == vertex) result.islands.emplace_back();
        const uint island = root == vertex ? uint(result.islands.size() - 1) : result.island_of_vertex[root];
        result.island_of_vertex[vertex] = island;
        if (locked[vertex]) result.islands[island].loose = false;
    }

    constexpr double least_area = 1e-3;  // in square grid steps; gives an island of slivers a centre
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        const auto corner = [&](std::size_t number) {
            return dvec3(patch.vertices[patch.indices[i + number]].position);
        };
        const double area = std::max(triangle_area(corner(0), corner(1), corner(2)), least_area);
        Islands::Island& island = result.islands[result.island_of_vertex[patch.indices[i]]];
        island.triangle_count += 1;
        island.area += area;
        island.center += (corner(0) + corner(1) + corner(2)) * (area / 3);
    }
    for (Islands::Island& island : result.islands) island.center /= island.area;
    return result;
}

}  // namespace oriel
