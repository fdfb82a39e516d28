#include "asset/cook/lod/dag.h"

#include <algorithm>
#include <cmath>

#include "asset/cook/cluster/spatial.h"
#include "asset/cook/lod/coverage.h"
#include "asset/cook/lod/deforming_simplifier.h"
#include "asset/cook/lod/grouping.h"
#include "asset/cook/lod/simplify.h"
#include "base/parallel.h"

namespace oriel {
namespace {

/// No coarser level is made from this many triangles, which a box has.
constexpr std::size_t fewest_triangles = 12;
/// One more level holds the coarsest cut, and the root has a child for each.
constexpr std::size_t most_levels = node_max_children - 1;
/// A round that keeps more than this share of the triangles has stalled.
constexpr double stalled_share = 0.95;
/// In grid steps. Even a flat surface is not its source once simplified.
constexpr float least_error = 1.0f / 16;
/// Keeps a parent's projected error above its children's through rounding.
constexpr float error_margin = 1.001f;
/// A mesh no more than this many errors across is drawn about as many pixels across. Its seams may open, and its
/// attributes differ so much from one of its vertices to the next that, at full weight, they would keep several
/// triangles in each pixel.
constexpr float speck_errors = 40;
constexpr float speck_attribute_share = 0.2f;
/// The first cut of so few triangles stands for the source in what it covers, and is quick to measure.
constexpr std::size_t most_measured_triangles = 16'384;

struct Round {
    const ClusterEncoding& encoding;
    const SharedSites& shared;
    SimplifyOptions options;
    std::vector<bool> on_seam;  // by site; empty without seams
    float speck_error = 0;      // at which the whole mesh is a speck
    bool keep_seams = true;
    std::optional<ProjectedArea> coverage;
    bool one_group = false;
    Patch unfitted;  // the whole cut before its cover was restored; empty if it was not
};

/// `group` is empty if the clusters could not be simplified, and `clusters` are then the same ones.
struct GroupResult {
    ClusterGroup group;
    std::vector<DraftCluster> clusters;
    Patch unfitted;
};

Patch whole_patch(std::span<const DraftCluster> clusters) {
    Patch whole;
    for (const DraftCluster& cluster : clusters) whole.append(cluster.patch);
    return whole;
}

GroupResult simplify_group(std::vector<DraftCluster> members, const Round& round) {
    // Fitting roughens a surface, which would raise the errors of all the levels made from it.
    Patch patch = round.unfitted.indices.empty() ? whole_patch(members) : round.unfitted;
    std::vector<vec4> spheres;
    float error = 0;
    uint level = 0;
    for (const DraftCluster& member : members) {
        spheres.insert(spheres.end(), {member.lod_sphere, member.bounds});
        error = std::max(error, member.lod_error);
        level = std::max(level, member.level + 1);
    }
    patch.weld();
    const bool is_speck = error >= round.speck_error;
    std::vector<std::uint8_t> locked(patch.vertices.size());
    for (std::size_t i = 0; i < locked.size(); ++i) {
        const uint site = patch.vertices[i].site;
        locked[i] = round.shared.contains(site);
        if (locked[i] || round.on_seam.empty() || !round.on_seam[site]) continue;
        locked[i] = round.keep_seams && !is_speck;
        if (!locked[i]) error = std::max(error, round.speck_error);  // a crack may open from here on
    }
    SimplifyOptions options = round.options;
    if (is_speck) options.attribute_share = speck_attribute_share;
    std::optional<SimplifiedPatch> simplified = simplify_patch(std::move(patch), locked, options);
    if (!simplified) return {.clusters = std::move(members)};

    // The errors of successive levels point in unrelated directions, except across a bend.
    error = options.deforming ? error + simplified->error : std::hypot(error, simplified->error);
    error = std::max(error * error_margin, least_error);
    const vec4 sphere = enclosing_sphere(spheres);
    const float step = round.encoding.grid_step;
    GroupResult outcome{{.lod_sphere = sphere * step, .lod_error = error * step}, split_patch(simplified->patch)};
    const bool is_free = round.one_group && std::ranges::count(locked, 1) == 0;
    if (is_free && round.coverage && round.coverage->restore(simplified->patch, 2 * error)) {
        outcome.unfitted = whole_patch(outcome.clusters);
        outcome.clusters = split_patch(simplified->patch);
    }
    for (const DraftCluster& member : members) outcome.group.clusters.push_back(encode_cluster(member, round.encoding));
    for (DraftCluster& cluster : outcome.clusters) {
        cluster.lod_sphere = sphere;
        cluster.lod_error = error;
        cluster.level = level;
    }
    return outcome;
}

/// Replaces `clusters` by the next coarser cut, and returns the groups that it replaced.
std::vector<ClusterGroup> simplify_groups(std::vector<DraftCluster>& clusters, std::span<const ClusterIndices> groups,
                                          Round& round) {
    std::vector<ClusterGroup> replaced(groups.size());
    std::vector<std::vector<DraftCluster>> coarser(groups.size());
    parallel_for(groups.size(), [&](std::size_t i) {
        std::vector<DraftCluster> members;
        members.reserve(groups[i].size());
        for (const uint cluster : groups[i]) members.push_back(std::move(clusters[cluster]));
        GroupResult outcome = simplify_group(std::move(members), round);
        if (round.one_group && !outcome.group.clusters.empty()) round.unfitted = std::move(outcome.unfitted);
        replaced[i] = std::move(outcome.group);
        coarser[i] = std::move(outcome.clusters);
    });
    clusters = joined(std::move(coarser));
    std::erase_if(replaced, [](const ClusterGroup& group) { return group.clusters.empty(); });
    return replaced;
}

std::size_t count_triangles(std::span<const DraftCluster> clusters) {
    std::size_t count = 0;
    for (const DraftCluster& cluster : clusters) count += cluster.patch.triangle_count();
    return count;
}

Box find_bounds(std::span<const DraftCluster> clusters) {
    std::vector<Box> boxes(clusters.size());
    parallel_for(clusters.size(), [&](std::size_t i) {
        for (const PackedVertex& vertex : clusters[i].patch.vertices) boxes[i].add(vertex.position);
    });
    Box bounds;
    for (const Box& box : boxes) bounds.add(box);
    return bounds;
}

}  // namespace

ClusterLevels simplify_levels(std::vector<DraftCluster>& clusters, const MeshData& source, const Seams& seams,
                              const ClusterEncoding& encoding) {
    const std::size_t site_count = source.positions.size();
    ClusterLevels levels;
    SharedSites shared(site_count);
    Round round{encoding, shared, {.flags = encoding.flags, .bounds = find_bounds(clusters)}};
    std::optional<DeformingSimplifier> deforming;
    if (source.deformation) round.options.deforming = &deforming.emplace(*source.deformation, encoding.grid_step);
    round.speck_error =
        float(std::max(seams.mesh_size, 2 * glm::length(round.options.bounds.half_size())) / speck_errors);
    round.keep_seams = !seams.sites.empty();
    if (round.keep_seams) round.on_seam.resize(site_count);
    for (const uint site : seams.sites) round.on_seam[site] = true;
    for (std::size_t before = count_triangles(clusters); before > fewest_triangles && levels.size() < most_levels;) {
        const std::vector<ClusterIndices> groups = group_clusters(clusters, uint(levels.size()));
        shared.find(clusters, groups);
        round.one_group = groups.size() == 1;
        if (!round.one_group) round.unfitted = {};
        if (!round.coverage && !deforming && before <= most_measured_triangles) {
            round.coverage.emplace(whole_patch(clusters), round.options.bounds, source.opacity);
        }
        std::vector<ClusterGroup> replaced = simplify_groups(clusters, groups, round);
        if (!replaced.empty()) levels.push_back(std::move(replaced));

        const std::size_t after = count_triangles(clusters);
        const bool stalled = double(after) > double(before) * stalled_share;
        if (stalled && round.options.ignore_topology) break;
        // Seams are given up first, and topology only if that does not help.
        round.options.ignore_topology = stalled && !round.keep_seams;
        round.keep_seams &= !stalled;
        before = after;
    }
    return levels;
}

}  // namespace oriel
