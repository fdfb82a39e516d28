// Random numbers and directions for the generators of plants and rocks.
#pragma once

#include <cmath>
#include <numbers>
#include <random>

#include "base/math.h"

namespace oriel::nature {

constexpr float pi = std::numbers::pi_v<float>;
/// Successive rotations by this angle never line up, which is why plants space their leaves by it.
constexpr float golden_angle = 2.39996323f;
constexpr vec3 up{0, 1, 0};

/// A random number generator that gives the same values with every standard library. The standard fixes the output of
/// its engines, but not of its distributions.
class Random {
public:
    explicit Random(uint seed) : engine_(seed) {}

    uint bits() { return uint(engine_()); }
    float uniform() { return float(bits() >> 8) / float(1 << 24); }
    float between(float low, float high) { return low + (high - low) * uniform(); }
    float around(float reach) { return between(-reach, reach); }
    float angle() { return 2 * pi * uniform(); }
    vec2 in_square() { return vec2{uniform(), uniform()}; }
    vec2 in_disc();
    vec3 direction();

private:
    std::mt19937 engine_;
};

inline vec2 heading(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

inline vec3 on_ground(vec2 point) {
    return {point.x, 0, point.y};
}

}  // namespace oriel::nature
