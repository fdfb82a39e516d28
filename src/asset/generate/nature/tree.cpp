#include <algorithm>
#include <array>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <span>

#include "asset/generate/nature/noise.h"
#include "asset/generate/nature/sky_occlusion.h"
#include "asset/generate/nature/species.h"
#include "base/parallel.h"

namespace oriel::nature {
namespace {

constexpr float bark_width = 0.7f;  // metres to a texture
/// Trunks start below the origin, by this share of their length, so that they stand on slopes.
constexpr float buried = 0.03f;

/// The value at a share of the way through evenly spaced ones.
template <class Value>
Value value_along(std::span<const Value> values, float share) {
    const float place = std::clamp(share, 0.0f, 1.0f) * float(values.size() - 1);
    const std::size_t index = std::min(std::size_t(place), values.size() - 2);
    return glm::mix(values[index], values[index + 1], place - float(index));
}

struct Branch {
    std::vector<vec3> path;
    float length;
    float radius;  // at its foot

    vec3 at(float share) const { return value_along<vec3>(path, share); }
    vec3 direction_at(float share) const { return glm::normalize(at(share + 0.06f) - at(share - 0.06f)); }
    float radius_at(float share) const { return radius * std::pow(1 - share, 0.8f); }
};

class TreeBuilder {
public:
    TreeBuilder(NatureType type, Random& random)
        : species_(species_of(type)), random_(random), wood_{bark_material(type)}, leaves_{leaf_material(type)} {}

    Submeshes grow() {
        const float stature = random_.between(0.9f, 1.1f);
        const vec3 foot = -up * (buried * species_.height);
        const Branch ground{{foot, foot + up * 0.001f}, species_.height * stature, species_.radius * stature};
        sprout(ground, 0);
        shade();
        return {std::move(wood_), std::move(leaves_)};
    }

private:
    void sprout(const Branch& parent, std::size_t depth) {
        const BranchLevel& level = species_.levels[depth];
        const std::array lengths{level.lengths.x, level.lengths.y, level.lengths.z, level.lengths.w};
        float turn = random_.angle();
        for (uint i = 0; i < level.count; ++i) {
            const float rank = (float(i) + random_.between(0.1f, 0.9f)) / float(level.count);
            const float share = glm::mix(level.start, 0.98f, rank);
            turn += golden_angle + random_.around(0.4f);
            const vec3 axis = parent.direction_at(share), side = perpendicular_to(axis, up);
            vec3 outward = side * std::cos(turn) + glm::cross(axis, side) * std::sin(turn);
            if (depth > 1) outward.y *= 0.6f;  // twigs spread out rather than shade each other
            const float angle =
                glm::radians(glm::mix(level.degrees.x, level.degrees.y, rank)) * random_.between(0.88f, 1.12f);
            const float ratio =
                value_along<float>(lengths, rank) * (level.count > 1 ? random_.between(0.75f, 1.15f) : 1);
            const float radius =
                depth == 0 ? parent.radius : std::min(parent.radius * ratio * 0.8f, parent.radius_at(share) * 0.7f);
            Branch branch{{parent.at(share)}, parent.length * ratio, radius};
            extend(branch, glm::normalize(axis * std::cos(angle) + outward * std::sin(angle)), level);
            add_tube(branch, level, depth == 0);
            add_cards(branch, level, depth == 0);
            if (depth + 1 < species_.levels.size()) sprout(branch, depth + 1);
        }
    }

    void extend(Branch& branch, vec3 direction, const BranchLevel& level) {
        const float step = 1 / float(level.segments);
        for (uint i = 0; i < level.segments; ++i) {
            const float lift = level.lift + level.curl * (float(i) + 0.5f) * step;
            direction = glm::normalize(direction + random_.direction() * level.wander + up * (lift * step));
            branch.path.push_back(branch.path.back() + direction * (branch.length * step));
        }
    }

    /// A trunk has more rings toward its foot, where it flares into roots.
    void add_tube(const Branch& branch, const BranchLevel& level, bool is_trunk) {
        const uint rings = is_trunk ? 2 * level.segments : level.segments;
        const float wraps = std::max(std::round(2 * pi * branch.radius / bark_width), 1.0f), phase = random_.angle();
        vec3 side = random_.direction();
        for (uint ring = 0; ring <= rings; ++ring) {
            const float share = std::pow(float(ring) / float(rings), is_trunk ? 1.7f : 1),
                        radius = branch.radius_at(share);
            const vec3 middle = branch.at(share), axis = branch.direction_at(share);
            side = perpendicular_to(axis, side);
            const float flare = is_trunk ? std::exp(-(middle.y - branch.path[0].y) / (1.6f * branch.radius)) : 0;
            const vec3 color = glm::mix(species_.twig_color, vec3(1), ramp(0.015f, 0.06f, radius)) *
                               glm::mix(species_.foot_color, vec3(1), ramp(0, 14 * species_.radius, middle.y));
            for (uint i = 0; i <= level.sides; ++i) {
                const float turn = 2 * pi * float(i % level.sides) / float(level.sides);
                const vec3 outward = side * std::cos(turn) + glm::cross(axis, side) * std::sin(turn);
                const float roots =
                    1 + flare * (1.1f + 0.45f * std::sin(4 * turn + phase) + 0.25f * std::sin(3 * turn));
                wood_.add({middle + outward * (radius * roots),
                           outward + axis * (0.6f * flare),
                           {wraps * float(i) / float(level.sides), phase - share * branch.length / (2 * bark_width)},
                           color});
            }
        }
        wood_.join_grid(rings + 1, level.sides + 1);
    }

    /// The last card continues the branch. Fronts face the sky and the outside of the crown.
    void add_cards(const Branch& branch, const BranchLevel& level, bool is_trunk) {
        const uint count = uint(std::ceil(level.cards_per_metre * branch.length * (1 - level.bare)));
        const float size = species_.card_length * std::min(0.4f + 0.5f * branch.length / species_.card_length, 1.0f);
        const vec3 hue = glm::mix(vec3(0.8f, 0.92f, 1), vec3(1, 1, 0.8f), random_.uniform());
        for (uint i = 0; i < count; ++i) {
            const float share = glm::mix(is_trunk ? 0.99f : 0.95f, level.bare, float(i) / float(count)),
                        freedom = i == 0 ? 0.2f : 1;
            const vec3 foot = branch.at(share), axis = branch.direction_at(share);
            const vec3 aside = perpendicular_to(axis, random_.direction() * vec3(1, 0.55f, 1));
            const vec3 direction =
                glm::normalize(axis + (aside * species_.card_spread + up * species_.card_lift) * freedom);
            const vec3 facing = up * 0.8f + perpendicular_to(up, foot) * 0.7f + random_.direction() * 0.75f;
            const float taper = is_trunk ? glm::mix(1.0f, 0.4f, ramp(0.88f, 1, share)) : 1;  // to a pointed top
            const float length = size * taper * random_.between(0.8f, 1.2f);
            if (foot.y + direction.y * length < 0) continue;
            add_card(leaves_, {foot, direction, facing, length, length * species_.card_breadth,
                               hue * random_.between(0.75f, 1)});
        }
    }

    /// Leaves turn their normals toward the open, so that each clump of the crown is shaded as a whole.
    void shade() {
        const SkyOcclusion occlusion(leaves_);
        parallel_for_small(
            leaves_.vertices.size(),
            [&](std::size_t i) {
                Vertex& vertex = leaves_.vertices[i];
                const SkyOcclusion::BentCone cone = occlusion.bent_cone_at(vertex.position, up * 0.35f);
                vertex.normal =
                    glm::normalize(vertex.normal) * 0.55f + cone.direction / (glm::length(cone.direction) + 0.1f);
                vertex.sky_visibility = std::min(0.22f + 1.25f * cone.visibility, 1.0f);
                vertex.color *= std::min(0.7f + 0.7f * cone.visibility, 1.0f);
            },
            512);
        parallel_for_small(
            wood_.vertices.size(),
            [&](std::size_t i) {
                Vertex& vertex = wood_.vertices[i];
                vertex.sky_visibility = 0.25f + 0.75f * occlusion.bent_cone_at(vertex.position, up * 0.35f).visibility;
            },
            512);
    }

    Species species_;
    Random& random_;
    Submesh wood_;
    Submesh leaves_;
};

}  // namespace

Submeshes make_tree(NatureType type, Random& random) {
    return TreeBuilder(type, random).grow();
}

}  // namespace oriel::nature
