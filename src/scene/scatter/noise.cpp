#include "scene/scatter/noise.h"

#include <bit>
#include <cmath>

namespace oriel::scene {
namespace {

struct Lattice {
    uint index;   // of the line below, wrapped
    float share;  // of the way to the next
};

/// Adding this much leaves the nearest whole number in the low bits, which vectorizes where a conversion would not.
inline Lattice on_lattice(double coordinate) {
    constexpr double shift = 0x1.8p52;
    const double shifted = (coordinate - 0.5) + shift;
    return {uint(std::bit_cast<std::uint64_t>(shifted)), float(coordinate - (shifted - shift))};
}

inline uint corner_bits(uint column, uint row, uint seed) {
    return mix_bits((column * 0x9e3779b1u + seed) ^ (row * 0x7feb352du));
}

/// Each part of the gradient is even from -1 to 1.
inline float ramp(uint bits, float x, float z) {
    return (float(int(bits << 16)) * x + float(int(bits)) * z) * 0x1p-31f;
}

inline float fade(float share) {
    return share * share * share * (share * (share * 6 - 15) + 10);
}

/// The standard deviation of one octave, from the integral of its kernel.
constexpr float deviation = 0.176f;

/// Each octave is turned and shifted against the last, so that no lattice shows.
ORIEL_WIDE_LOOPS void add_octave(const Candidates& candidates, dvec2 axis, double shift, uint seed, float weight,
                                 std::span<float> sums) {
    const double* x = candidates.x.data();
    const double* z = candidates.z.data();
    ORIEL_INDEPENDENT
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const Lattice u = on_lattice(axis.x * x[i] + axis.y * z[i] + shift);
        const Lattice v = on_lattice(axis.x * z[i] - axis.y * x[i] + shift);
        const float near_left = ramp(corner_bits(u.index, v.index, seed), u.share, v.share);
        const float near_right = ramp(corner_bits(u.index + 1, v.index, seed), u.share - 1, v.share);
        const float far_left = ramp(corner_bits(u.index, v.index + 1, seed), u.share, v.share - 1);
        const float far_right = ramp(corner_bits(u.index + 1, v.index + 1, seed), u.share - 1, v.share - 1);
        const float near = near_left + (near_right - near_left) * fade(u.share);
        const float far = far_left + (far_right - far_left) * fade(u.share);
        sums[i] += (near + (far - near) * fade(v.share)) * weight;
    }
}

}  // namespace

std::vector<float> noise_at(const Candidates& candidates, const Noise& noise) {
    std::vector<float> values(candidates.size());
    dvec2 axis = dvec2(0.8, 0.6) / noise.size;
    float weight = 1;
    float variance = 0;
    for (uint octave = 0; octave < noise.octaves; ++octave) {
        const uint seed = salted(noise.seed, octave + 1);
        add_octave(candidates, axis, random_share(seed, 1), seed, weight, values);
        variance += weight * weight;
        weight *= noise.gain;
        axis = {1.6 * axis.x - 1.2 * axis.y, 1.2 * axis.x + 1.6 * axis.y};
    }
    // The sum is nearly normal, and a smoothstep with the same slope in the middle is nearly its distribution function.
    const float slope = 0.25f / (deviation * std::sqrt(variance));
    for (float& value : values) value = saturate(0.5f + value * slope);
    for (float& value : values) value = value * value * (3 - 2 * value);
    return values;
}

std::vector<float> patches_at(const Candidates& candidates, double size, uint seed) {
    constexpr float mingling = 0.3f;  // of a patch's size, along its border
    std::vector<float> values = noise_at(candidates, {size, salted(seed, 1), 2});
    const std::vector<float> across = noise_at(candidates, {size, salted(seed, 2), 2});
    for (std::size_t i = 0; i < values.size(); ++i) {
        const uint key = candidates.key[i];
        const Lattice u = on_lattice(candidates.x[i] / size + 0.6f * values[i] + mingling * random_share(key, seed));
        const Lattice v =
            on_lattice(candidates.z[i] / size + 0.6f * across[i] + mingling * random_share(key, seed + 1));
        values[i] = random_share(corner_bits(u.index, v.index, seed), 1);
    }
    return values;
}

ORIEL_WIDE_LOOPS std::vector<float> randoms_of(const Candidates& candidates, uint salt) {
    std::vector<float> values(candidates.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = random_share(candidates.key[i], salt);
    return values;
}

}  // namespace oriel::scene
