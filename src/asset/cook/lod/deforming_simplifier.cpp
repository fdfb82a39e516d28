// A vertex p with weights w is stood in for by the point with shares b of a coarse triangle's corners. Under joints
// M = (R, t), the two differ by the sum over joints of R d + e M p, where d = -sum(b w' (p' - p)) and e = w - sum(b
// w'). R keeps lengths. The e sum to 0, so only the distances between the M p matter: those are taken to be no more
// than the width of the region in which a joint blends with others, since its pivot lies there.
#include "asset/cook/lod/deforming_simplifier.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "asset/cook/lod/collapse.h"

namespace oriel {
namespace {

/// A point of the cube from -1 to 1 that has nothing to do with those of other numbers.
vec3 scatter(uint number) {
    std::uint64_t bits = (number + std::uint64_t{1}) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
    return vec3(bits >> 56, bits >> 48 & 0xff, bits >> 40 & 0xff) / 127.5f - 1.0f;
}

/// The shares of a triangle's corners in its point nearest to the origin.
vec3 nearest_shares(const std::array<dvec3, 3>& corners) {
    const dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    dvec3 shares;
    for (int i = 0; i < 3; ++i) shares[i] = glm::dot(normal, glm::cross(corners[(i + 1) % 3], corners[(i + 2) % 3]));
    const double total = shares.x + shares.y + shares.z;
    if (total > 0 && std::min({shares.x, shares.y, shares.z}) >= 0) return shares / total;

    double least = std::numeric_limits<double>::infinity();
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const dvec3 edge = corners[to] - corners[from];
        const double along = std::clamp(-glm::dot(corners[from], edge) / std::max(glm::dot(edge, edge), 1.0), 0.0, 1.0);
        const double distance = glm::length(corners[from] + edge * along);
        if (distance >= least) continue;
        least = distance;
        shares = dvec3(0);
        shares[from] = 1 - along;
        shares[to] = along;
    }
    return shares;
}

/// The simplifier would take vertices that only meet at rest for one.
void lock_meeting_sites(const Patch& patch, std::vector<std::uint8_t>& locked) {
    constexpr uint several = ~0u;
    std::map<std::array<float, 3>, uint> sites;
    const auto site_at = [&](const PackedVertex& vertex) -> uint& {
        return sites.try_emplace({vertex.position.x, vertex.position.y, vertex.position.z}, vertex.site).first->second;
    };
    for (const PackedVertex& vertex : patch.vertices) {
        if (uint& site = site_at(vertex); site != vertex.site) site = several;
    }
    for (std::size_t i = 0; i < locked.size(); ++i) locked[i] |= site_at(patch.vertices[i]) == several;
}

}  // namespace

DeformingSimplifier::DeformingSimplifier(const Deformation& deformation, float grid_step)
    : deformation_(deformation), grid_step_(grid_step) {
    std::vector<Box> blended(deformation.joint_count), moved(deformation.joint_count);
    for (const RestVertex& vertex : deformation.vertices) {
        for (const Influence& influence : deformation.influences_of(vertex)) {
            moved[influence.joint].add(vertex.position);
            if (vertex.influence_count > 1) blended[influence.joint].add(vertex.position);
        }
    }
    for (uint joint = 0; joint < deformation.joint_count; ++joint) {
        const Box& region = blended[joint].empty() ? moved[joint] : blended[joint];
        levers_.push_back(region.empty() ? 0 : float(glm::length(region.half_size()) / grid_step));
    }
}

/// Numbers that differ between vertices that move differently, by about 1 where that matters as much as an edge does.
std::vector<vec3> DeformingSimplifier::signatures(const Patch& patch) const {
    double edges = 0;
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        edges +=
            glm::distance(patch.vertices[patch.indices[i]].position, patch.vertices[patch.indices[i + 1]].position);
    }
    const float edge = std::max(float(edges / double(patch.triangle_count())), 1.0f);
    std::vector<vec3> result;
    result.reserve(patch.vertices.size());
    for (const PackedVertex& vertex : patch.vertices) {
        const RestVertex& rest = deformation_.vertices[vertex.rest_vertex];
        vec3 sum(0);
        for (const auto [joint, weight] : deformation_.influences_of(rest)) sum += scatter(joint) * weight;
        for (const MorphDelta& delta : deformation_.deltas_of(rest)) {
            sum += glm::sign(scatter(delta.target)) * glm::clamp(delta.position / (grid_step_ * edge), -1e3f, 1e3f);
        }
        result.push_back(sum);
    }
    return result;
}

float DeformingSimplifier::stray(const PackedVertex& vertex, const std::array<const PackedVertex*, 3>& corners,
                                 vec3 shares, std::vector<Term>& terms) const {
    terms.clear();
    const auto add = [&](uint key, vec4 value) {
        const auto term = std::ranges::find(terms, key, &Term::key);
        if (term == terms.end()) {
            terms.push_back({key, value});
        } else {
            term->sum += value;
        }
    };
    vec3 at_rest(0);
    const auto add_point = [&](const PackedVertex& point, float share) {
        const RestVertex& rest = deformation_.vertices[point.rest_vertex];
        const vec3 offset = point.position - vertex.position;
        at_rest += offset * share;
        for (const auto [joint, weight] : deformation_.influences_of(rest))
            add(joint, vec4(offset, 1) * weight * share);
        for (const MorphDelta& delta : deformation_.deltas_of(rest)) {
            add(deformation_.joint_count + delta.target, vec4(delta.position * (share / grid_step_), 0));
        }
    };
    add_point(vertex, -1);
    for (int i = 0; i < 3; ++i) add_point(*corners[i], shares[i]);

    // Few targets are at their full weight at once, and they point in unrelated directions.
    double skinned = deformation_.joint_count == 0 ? glm::length(at_rest) : 0, morphed = 0;
    for (const auto& [key, sum] : terms) {
        const double length = glm::length(dvec3(sum));
        if (key < deformation_.joint_count) {
            skinned += length + std::abs(sum.w) * levers_[key];
        } else {
            morphed += length * length;
        }
    }
    return float(std::min(skinned + std::sqrt(morphed), 1e15));
}

float DeformingSimplifier::measure(const Patch& patch, std::span<const uint> coarse) const {
    std::vector<bool> kept(patch.vertices.size());
    std::vector<vec4> spheres;
    for (std::size_t i = 0; i < coarse.size(); i += 3) {
        Box box;
        for (const uint corner : coarse.subspan(i, 3)) {
            kept[corner] = true;
            box.add(patch.vertices[corner].position);
        }
        spheres.emplace_back(box.center(), glm::length(box.half_size()));
    }
    float worst = 0;
    std::vector<Term> terms;
    for (std::size_t index = 0; index < kept.size(); ++index) {
        if (kept[index]) continue;
        const PackedVertex& vertex = patch.vertices[index];
        float best = std::numeric_limits<float>::infinity();
        // No point strays less than it does at rest, so first come the triangles that are near enough to be as good
        // as the worst so far.
        for (const bool near : {true, false}) {
            for (std::size_t triangle = 0; triangle < spheres.size() && best > worst; ++triangle) {
                const float gap = glm::distance(vec3(spheres[triangle]), vertex.position) - spheres[triangle].w;
                if (near != (gap <= worst) || gap >= best) continue;
                std::array<const PackedVertex*, 3> corners{};
                std::array<dvec3, 3> offsets{};
                for (std::size_t i = 0; i < 3; ++i) {
                    corners[i] = &patch.vertices[coarse[triangle * 3 + i]];
                    offsets[i] = corners[i]->position - vertex.position;
                }
                best = std::min(best, stray(vertex, corners, nearest_shares(offsets), terms));
            }
        }
        worst = std::max(worst, best);
    }
    return worst;
}

float DeformingSimplifier::reduce(Patch& patch, std::span<const std::uint8_t> locked, const SimplifyOptions& options,
                                  std::size_t target_triangles) const {
    std::vector<std::uint8_t> held(locked.begin(), locked.end());
    lock_meeting_sites(patch, held);
    SimplifiedIndices reduced =
        collapse_edges(patch.vertices, patch.indices, held, options.flags, options.attribute_share, target_triangles,
                       std::numeric_limits<float>::max(), signatures(patch));
    const float error = std::max(reduced.error, measure(patch, reduced.indices));
    patch.indices = std::move(reduced.indices);
    return error;
}

}  // namespace oriel
