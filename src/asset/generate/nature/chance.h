// Random numbers and noise for the generators.
#pragma once

#include <numbers>
#include <random>

#include "base/math.h"

namespace oriel::nature {

constexpr float pi = std::numbers::pi_v<float>;
/// Successive turns by this never line up, which is why plants set their leaves by it.
constexpr float golden_angle = 2.39996323f;
constexpr vec3 up{0, 1, 0};

/// The standard fixes the bits of its engines, but not what its distributions make of them.
class Dice {
public:
    explicit Dice(uint seed) : engine_(seed) {}

    uint bits() { return uint(engine_()); }
    float share() { return float(bits() >> 8) / float(1 << 24); }
    float between(float low, float high) { return low + (high - low) * share(); }
    float around(float reach) { return between(-reach, reach); }
    float angle() { return 2 * pi * share(); }
    vec2 in_square() { return vec2{share(), share()}; }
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

/// 0 at `from` and 1 at `to`, in either order, and smooth between.
float ramp(float from, float to, float value);

/// Gradient noise that repeats over the unit square, mostly within 0.5 of 0. The first octave has `cells`.
float tiled_noise(vec2 point, ivec2 cells, uint octaves, uint seed, float gain = 0.55f);

/// Worley's cellular noise, which repeats likewise. Lengths are in cells.
struct Cell {
    vec2 offset;  // from its centre
    float edge;   // about twice the way to the next cell
    vec3 traits;  // from -1 to 1, the same all over it
};

Cell tiled_cell(vec2 point, ivec2 cells, uint seed);

/// Value noise in space with cells of size 1, mostly within 0.7 of 0.
float solid_noise(vec3 point, uint octaves, uint seed);

}  // namespace oriel::nature
