// What modifiers work on: a batch of candidates as an array for each value, in loops that the compiler vectorizes.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "asset/terrain/terrain.h"

// Also compiles a function for AVX2, and picks at run time. That has no fused multiply-add, so both give the same
// bits. The choice is made before a sanitizer is ready for it.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define ORIEL_WIDE_LOOPS __attribute__((target_clones("avx2", "default")))
#else
#define ORIEL_WIDE_LOOPS
#endif

// The next loop's arrays do not overlap.
#ifdef __clang__
#define ORIEL_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define ORIEL_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace oriel::scene {

/// The finalizer of MurmurHash3.
inline uint mix_bits(uint bits) {
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

/// A seed that is independent of those with another `salt`.
inline uint salted(uint seed, uint salt) {
    return mix_bits(seed + salt * 0x9e3779b9u);
}

/// A random number from 0 up to 1, which follows from the key and the salt.
inline float random_share(uint key, uint salt) {
    return float(int(salted(key, salt) >> 8)) * 0x1p-24f;
}

inline float saturate(float value) {
    const float low = value > 0 ? value : 0;
    return low < 1 ? low : 1;
}

/// A quaternion in single precision, which the compiler can vectorize loops over.
struct FloatQuaternion {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// The rotation that applies `other` first, and then this one.
    FloatQuaternion operator*(const FloatQuaternion& other) const {
        return {w * other.x + x * other.w + y * other.z - z * other.y,
                w * other.y - x * other.z + y * other.w + z * other.x,
                w * other.z + x * other.y - y * other.x + z * other.w,
                w * other.w - x * other.x - y * other.y - z * other.z};
    }
};

/// A batch of candidates. Modifiers keep their order, so neighbours stay together.
struct Candidates {
    std::vector<double> x, y, z;  // in the world
    std::array<std::vector<float>, 4> rotation;
    std::vector<float> scale;
    std::array<std::vector<float>, 3> tint;
    std::array<std::vector<float>, 4> data;
    std::array<std::vector<float>, 3> normal;  // of the surface last sampled
    // More of that surface, only with `has_maps`.
    std::array<std::vector<float>, 3> color;
    std::array<std::vector<float>, 2> contour;  // as in SurfaceMaps
    bool has_maps = false;
    std::vector<uint> genus;
    std::vector<uint> key;     // a hash of the seed and the candidate's grid place: all its randomness
    std::vector<uint> number;  // what is added to the scatter's first id; only with `has_numbers`
    bool has_numbers = false;

    std::size_t size() const { return key.size(); }

    /// Added candidates are upright, white and of scale 1.
    void resize(std::size_t count);
    /// Drops the candidates whose flag is 0.
    void keep(std::span<const std::uint8_t> flags);
    void append(const Candidates& more);

    FloatQuaternion turn(std::size_t i) const {
        return {rotation[0][i], rotation[1][i], rotation[2][i], rotation[3][i]};
    }
    void set_turn(std::size_t i, const FloatQuaternion& turn) {
        rotation[0][i] = turn.x;
        rotation[1][i] = turn.y;
        rotation[2][i] = turn.z;
        rotation[3][i] = turn.w;
    }
};

}  // namespace oriel::scene
