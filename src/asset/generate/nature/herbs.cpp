// Plants without wood.
#include <array>
#include <cmath>

#include "asset/generate/nature/noise.h"
#include "asset/generate/nature/submesh.h"

namespace oriel::nature {
namespace {

/// A curve that leaves its foot and bends over, away from the vertical.
struct Arc {
    vec3 foot;
    vec3 outward;  // level
    float length;
    float lean;  // radians from the vertical, at its foot
    float bend;  // and how many more at its tip

    vec3 direction_at(float share) const {
        const float angle = lean + bend * share;
        return up * std::cos(angle) + outward * std::sin(angle);
    }
    vec3 at(float share) const {
        return foot + direction_at(share / 2) * (2 * length / bend * std::sin(bend * share / 2));
    }
    vec3 right() const { return glm::cross(outward, up); }
    /// The normal of the side that faces the sky.
    vec3 normal_at(float share) const { return glm::cross(right(), direction_at(share)); }
};

/// Four triangles, the most that levels of detail thin out as a whole. Normals lean up, as those of a lawn do.
void add_blade(Submesh& submesh, const Arc& arc, float width, float dryness) {
    constexpr std::array<vec2, 4> rows{{{0, 0}, {0.3f, 1}, {0.68f, 0.8f}, {1, 0}}};
    for (const vec2& row : rows) {
        const vec3 middle = arc.at(row.x);
        for (const float side : {-0.5f, 0.5f}) {
            submesh.add({.position = middle + arc.right() * (side * width * row.y),
                         .normal = arc.normal_at(row.x) + up * 0.7f + arc.right() * (0.5f * side * row.y),
                         .uv = {dryness, row.x},
                         .sky_visibility = glm::mix(0.35f, 1.0f, ramp(0, 0.25f, middle.y))});
        }
    }
    submesh.join_grid(rows.size(), 2);
}

/// Blades rise from several tussocks, so that patches merge into each other.
void sow_blades(Submesh& submesh, Random& random, uint tussocks, float radius) {
    const float phase = random.angle();
    for (uint tussock = 0; tussock < tussocks; ++tussock) {
        const float reach = radius * std::sqrt((float(tussock) + 0.5f) / float(tussocks));
        const vec2 middle = heading(phase + float(tussock) * golden_angle) * reach;
        const float vigor = random.between(0.65f, 1.1f), hue = random.uniform();
        for (uint blade = 0; blade < 8; ++blade) {
            const Arc arc{on_ground(middle + random.in_disc() * 0.06f) - up * 0.03f, on_ground(heading(random.angle())),
                          vigor * random.between(0.22f, 0.5f), random.between(0.02f, 0.4f), random.between(0.3f, 1.7f)};
            const float dryness = random.uniform() < 0.07f ? 0.95f : 0.35f * hue + random.between(0, 0.45f);
            add_blade(submesh, arc, random.between(0.009f, 0.016f), dryness);
        }
    }
}

struct Blossom {
    vec3 color;
    vec3 heart_color;
    uint petals;
    float radius;
    float breadth;  // of a petal, as a share of its length
    float cup;      // radians by which petals rise
};

void add_bloom(Submesh& submesh, const Blossom& bloom, vec3 middle, vec3 axis, float phase) {
    const vec3 side = perpendicular_to(axis, vec3(1, 0, 0)), other = glm::cross(axis, side);
    const auto spoke = [&](float turn) { return side * std::cos(turn) + other * std::sin(turn); };
    for (uint i = 0; i < bloom.petals; ++i) {
        const vec3 outward = spoke(phase + 2 * pi * float(i) / float(bloom.petals));
        const vec3 along = (outward * std::cos(bloom.cup) + axis * std::sin(bloom.cup)) * bloom.radius;
        const vec3 across = glm::cross(axis, outward) * (bloom.radius * bloom.breadth / 2);
        const vec3 normal = axis - outward * (0.6f * bloom.cup),
                   widest = middle + along * 0.68f + axis * (0.06f * bloom.radius);
        const uint foot = submesh.add({middle, normal, {}, glm::mix(bloom.color, bloom.heart_color, 0.6f)});
        const uint tip = submesh.add({middle + along, normal, {}, bloom.color});
        submesh.join(foot, submesh.add({widest - across, normal, {}, bloom.color}), tip);
        submesh.join(foot, tip, submesh.add({widest + across, normal, {}, bloom.color}));
    }
    constexpr uint corners = 5;
    const uint top = submesh.add({middle + axis * (0.25f * bloom.radius), axis, {}, bloom.heart_color});
    for (uint i = 0; i < corners; ++i) {
        const vec3 outward = spoke(2 * pi * float(i) / corners);
        submesh.add({middle + (outward * 0.27f + axis * 0.12f) * bloom.radius, axis + outward, {}, bloom.heart_color});
        submesh.join(top, top + 1 + i, top + 1 + (i + 1) % corners);
    }
}

void add_pad(Submesh& submesh, Random& random, vec3 middle, float radius) {
    constexpr uint corners = 18;
    constexpr float notch = 0.16f;
    const float phase = random.angle();
    const vec3 color = glm::mix(vec3(0.7f, 0.85f, 0.9f), vec3(1, 1, 0.7f), random.uniform());
    const uint center = submesh.add({middle, up, vec2(0.5f), color});
    for (uint i = 0; i <= corners; ++i) {
        const float turn = glm::mix(notch, 2 * pi - notch, float(i) / corners), curl = random.uniform();
        const vec3 outward = on_ground(heading(turn + phase));
        const uint rim = submesh.add({middle + (outward + up * (0.05f * curl)) * radius, up - outward * (0.2f * curl),
                                      0.5f + 0.5f * heading(turn), color});
        if (i > 0) submesh.join(center, rim, rim - 1);
    }
}

}  // namespace

Submeshes make_grass(Random& random) {
    Submesh blades{blade_material()};
    sow_blades(blades, random, 12, 0.27f);
    return {blades};
}

Submeshes make_flowers(Random& random, uint kind) {
    constexpr std::array<Blossom, 4> blooms{{{{0.9f, 0.9f, 0.86f}, {0.9f, 0.55f, 0.02f}, 10, 0.034f, 0.42f, 0.1f},
                                             {{0.95f, 0.68f, 0.02f}, {0.7f, 0.45f, 0.01f}, 5, 0.026f, 1, 0.45f},
                                             {{0.3f, 0.17f, 0.8f}, {0.5f, 0.4f, 0.8f}, 6, 0.03f, 0.7f, 0.5f},
                                             {{0.85f, 0.05f, 0.02f}, {0.03f, 0.02f, 0.02f}, 5, 0.038f, 1.2f, 0.5f}}};
    const Blossom& bloom = blooms[kind % blooms.size()];
    Submesh blades{blade_material()}, petals{petal_material(bloom.color)};
    sow_blades(blades, random, 3, 0.15f);
    for (uint i = 0; i < 11; ++i) {
        const Arc stem{on_ground(random.in_disc() * 0.2f) - up * 0.03f, on_ground(heading(random.angle())),
                       random.between(0.34f, 0.58f), random.between(0, 0.2f), random.between(0.1f, 0.5f)};
        add_blade(blades, stem, 0.007f, 0.3f);
        const vec3 axis = glm::normalize(stem.direction_at(1) + random.direction() * 0.5f);
        add_bloom(petals, bloom, stem.at(0.98f), axis, random.angle());
    }
    return {blades, petals};
}

Submeshes make_fern(Random& random) {
    constexpr uint fronds = 15, rows = 7;
    Submesh leaves{leaf_material(NatureType::fern)};
    for (uint i = 0; i < fronds; ++i) {
        const float age = float(i) / fronds;
        const vec3 outward = on_ground(heading(float(i) * golden_angle + random.around(0.4f)));
        const Arc arc{outward * 0.03f - up * 0.03f, outward, random.between(0.75f, 1.1f), 0.12f + 0.6f * age,
                      random.between(1, 1.6f)};
        const vec3 color = glm::mix(vec3(1), vec3(0.8f, 0.8f, 0.7f), age);
        const float twist = random.around(0.5f);
        for (uint row = 0; row < rows; ++row) {
            const float share = float(row) / (rows - 1);
            const vec3 normal = arc.normal_at(share), right = arc.right() + normal * (twist * share);
            for (const float side : {-1.0f, 0.0f, 1.0f}) {
                leaves.add({arc.at(share) + (right * side - normal * (0.25f * std::abs(side))) * (0.19f * arc.length),
                            normal + up * 0.4f + right * (0.3f * side),
                            {0.5f + 0.5f * side, share},
                            color,
                            glm::mix(0.35f, 1.0f, ramp(0, 0.7f, share))});
            }
        }
        leaves.join_grid(rows, 3);
    }
    return {leaves};
}

Submeshes make_vine(Random& random) {
    constexpr float step = 0.11f;
    Submesh leaves{leaf_material(NatureType::vine)};
    for (uint strand = 0; strand < 5; ++strand) {
        const uint count = uint((strand == 0 ? 2.6f : random.between(0.7f, 2.2f)) / step);
        vec3 point = on_ground(random.in_disc() * 0.3f), drift(0);
        for (uint i = 0; i < count; ++i) {
            const vec3 direction = glm::normalize(on_ground(random.in_disc()) * 0.45f - up);
            const float length = random.between(0.38f, 0.52f) * (1 - 0.45f * float(i) / float(count));
            const vec3 facing = on_ground(heading(random.angle())) + up * 0.3f;
            add_card(leaves, {point, direction, facing, length, length * 0.9f, vec3(random.between(0.7f, 1))});
            drift = drift * 0.7f + on_ground(random.in_disc()) * 0.15f;
            point += (drift - up) * step;
        }
    }
    return {leaves};
}

Submeshes make_lily(Random& random) {
    const vec3 color = glm::mix(vec3(0.92f, 0.9f, 0.86f), vec3(0.92f, 0.45f, 0.6f), std::round(random.uniform()));
    Submesh pads{pad_material()}, petals{petal_material(color)};
    const float phase = random.angle();
    for (uint i = 0; i < 7; ++i) {
        const vec2 place = heading(phase + float(i) * golden_angle) * (0.17f * std::sqrt(float(i) + 0.8f));
        add_pad(pads, random, on_ground(place) + up * (0.004f + 0.002f * float(i)), random.between(0.09f, 0.16f));
    }
    for (uint ring = 0; ring < 3; ++ring) {
        const Blossom bloom{color, {0.95f, 0.6f, 0.03f},       11 - 2 * ring, 0.1f - 0.014f * float(ring),
                            0.42f, 0.25f + 0.38f * float(ring)};
        add_bloom(petals, bloom, up * (0.025f + 0.004f * float(ring)), up, random.angle());
    }
    return {pads, petals};
}

}  // namespace oriel::nature
