#include "asset/cook/lod/simplify.h"

#include <algorithm>
#include <utility>

#include "asset/cook/lod/area_preservation.h"
#include "asset/cook/lod/collapse.h"
#include "asset/cook/lod/deforming_simplifier.h"
#include "asset/cook/lod/thinning.h"
#include "asset/model/cluster_format.h"

namespace oriel {
namespace {

/// A level that keeps more than this share of the triangles is not worth its memory.
constexpr double most_kept_share = 0.85;
/// The last pairs to be made are the leftovers, far apart. They wait for the next level.
constexpr double merged_share = 0.85;
constexpr float unlimited = std::numeric_limits<float>::max();

/// Half, rounded down to whole clusters unless that takes much more.
std::size_t target_for(std::size_t triangles) {
    const std::size_t half = triangles / 2, whole = half / cluster_max_triangles * cluster_max_triangles;
    return whole * 5 >= half * 4 ? whole : half;
}

void drop_degenerate(Patch& patch) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        const auto site = [&](std::size_t corner) { return patch.vertices[patch.indices[i + corner]].site; };
        if (site(0) == site(1) || site(1) == site(2) || site(2) == site(0)) continue;
        for (std::size_t corner = 0; corner < 3; ++corner) patch.indices[kept++] = patch.indices[i + corner];
    }
    patch.indices.resize(kept);
}

/// Collapses surfaces and thins leaves. Whichever has more triangles is halved, and sets the error that the other may
/// use. Returns the error.
float reduce(Patch& patch, std::span<const std::uint8_t> locked, const SimplifyOptions& options) {
    const Islands islands = find_islands(patch, locked);
    std::vector<uint> surface, leaves;
    for (const uint vertex : patch.indices) {
        (is_leaf_like(islands.islands[islands.island_of_vertex[vertex]]) ? leaves : surface).push_back(vertex);
    }
    std::vector<IslandMerge> mergers = plan_merges(islands);
    const bool mostly_leaves = leaves.size() > surface.size() && !mergers.empty();
    float error = mostly_leaves ? mergers[std::size_t(double(mergers.size()) * merged_share)].error : 0;
    SimplifiedIndices reduced = collapse_edges(patch.vertices, surface, locked, options.flags, options.attribute_share,
                                               target_for(surface.size() / 3), mostly_leaves ? error : unlimited);
    error = std::max(error, reduced.error);
    std::erase_if(mergers, [&](const IslandMerge& merger) { return merger.error > error; });

    std::vector<double> wanted_areas;
    wanted_areas.reserve(islands.islands.size());
    for (const Islands::Island& island : islands.islands) wanted_areas.push_back(island.area);
    std::vector<dvec3> shifts(islands.islands.size(), dvec3(0));
    for (const IslandMerge& merger : mergers) {
        wanted_areas[merger.kept] += std::exchange(wanted_areas[merger.dropped], 0);
        shifts[merger.kept] = glm::round(merger.shift);
    }
    for (std::size_t vertex = 0; vertex < patch.vertices.size(); ++vertex) {
        patch.vertices[vertex].position += vec3(shifts[islands.island_of_vertex[vertex]]);
    }
    patch.indices = std::move(reduced.indices);
    for (const uint vertex : leaves) {
        if (wanted_areas[islands.island_of_vertex[vertex]] > 0) patch.indices.push_back(vertex);
    }
    drop_degenerate(patch);
    // Growth mostly returns an outline to where it was, so it does not add to the error, but it may exceed it.
    return std::max(error, restore_area(patch, islands, locked, wanted_areas, 2 * error));
}

}  // namespace

std::optional<SimplifiedPatch> simplify_patch(Patch patch, std::span<const std::uint8_t> locked,
                                              const SimplifyOptions& options) {
    const std::size_t before = patch.triangle_count();
    float error = 0;
    if (options.deforming) {
        error = options.deforming->reduce(patch, locked, options, target_for(before));
        drop_degenerate(patch);
    } else if (options.ignore_topology) {
        SimplifiedIndices reduced = merge_vertices(patch.vertices, patch.indices, locked, target_for(before));
        patch.indices = std::move(reduced.indices);
        drop_degenerate(patch);
        error = reduced.error;
    } else {
        error = reduce(patch, locked, options);
    }
    if (patch.indices.empty() || double(patch.triangle_count()) > double(before) * most_kept_share) return {};
    for (PackedVertex& vertex : patch.vertices) {
        // The sum turns -0 into +0.
        vertex.position = glm::clamp(vertex.position, vec3(options.bounds.min), vec3(options.bounds.max)) + 0.0f;
    }
    patch.weld();
    return SimplifiedPatch{std::move(patch), error};
}

}  // namespace oriel
