#include "asset/generate/nature/noise.h"

#include <algorithm>
#include <cmath>

#include "asset/terrain/terrain_data.h"

namespace oriel::nature {
namespace {

int wrap(int index, int count) {
    return index >= 0 && index < count ? index : (index % count + count) % count;
}

float gradient_noise(vec2 point, ivec2 cells, uint seed) {
    const vec2 scaled = point * vec2(cells), corner = glm::floor(scaled), inside = scaled - corner;
    const auto slope = [&](int right, int down) {
        const int x = wrap(int(corner.x) + right, cells.x), y = wrap(int(corner.y) + down, cells.y);
        return lattice_value(x, y, seed) * (inside.x - float(right)) +
               lattice_value(x, y, ~seed) * (inside.y - float(down));
    };
    const float right = ease(inside.x);
    return glm::mix(glm::mix(slope(0, 0), slope(1, 0), right), glm::mix(slope(0, 1), slope(1, 1), right),
                    ease(inside.y));
}

}  // namespace

float ramp(float from, float to, float value) {
    return ease((value - from) / (to - from));
}

float tiled_noise(vec2 point, ivec2 cells, uint octaves, uint seed, float gain) {
    float sum = 0, weight = 1;
    for (uint octave = 0; octave < octaves; ++octave) {
        // Gradient noise is 0 on its lattice, so the octaves must not share one.
        sum +=
            gradient_noise(point + vec2(0.137f, 0.291f) * float(octave + seed % 8), cells, seed * 16 + octave) * weight;
        cells *= 2;
        weight *= gain;
    }
    return sum;
}

WorleySample tiled_worley(vec2 point, ivec2 cells, uint seed) {
    const vec2 scaled = point * vec2(cells), corner = glm::floor(scaled);
    float nearest = 100, second = 100;
    vec2 offset(0);
    ivec2 owner(0);
    for (int i = 0; i < 9; ++i) {
        const ivec2 place = ivec2(corner) + ivec2(i % 3 - 1, i / 3 - 1);
        const int x = wrap(place.x, cells.x), y = wrap(place.y, cells.y);
        const vec2 gap =
            scaled - vec2(place) - 0.5f - 0.45f * vec2(lattice_value(x, y, seed), lattice_value(x, y, ~seed));
        const float squared = glm::dot(gap, gap);
        second = std::min(second, std::max(nearest, squared));
        if (squared >= nearest) continue;
        nearest = squared;
        offset = gap;
        owner = {x, y};
    }
    const auto trait = [&](uint which) { return lattice_value(owner.x, owner.y, seed + which * 7919); };
    return {offset, std::sqrt(second) - std::sqrt(nearest), {trait(1), trait(2), trait(3)}};
}

float solid_noise(vec3 point, uint octaves, uint seed) {
    float sum = 0, weight = 0.7f;
    for (uint octave = 0; octave < octaves; ++octave) {
        const float level = std::floor(point.y);
        const uint slice = seed * 4099 + octave * 257 + uint(int(level));
        sum += weight * glm::mix(value_noise(point.x, point.z, slice), value_noise(point.x, point.z, slice + 1),
                                 ease(point.y - level));
        point = vec3(1.7f * point.x - 1.2f * point.z, 2.1f * point.y + 0.4f * point.x, 1.2f * point.x + 1.7f * point.z);
        weight *= 0.5f;
    }
    return sum;
}

}  // namespace oriel::nature
