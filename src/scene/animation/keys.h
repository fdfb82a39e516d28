// The value of a channel between its keys, as the glTF specification's appendix on interpolation gives it.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "asset/model/animation.h"

namespace oriel::scene {

/// A moment among the times of a channel.
struct KeySpan {
    std::size_t key = 0;  // the last key at or before the moment, or else the first key
    double share = 0;     // of the way to the next key; 0 beyond the ends
    double seconds = 0;   // from that key to the next
};

template <class Time>
KeySpan find_keys(const std::vector<Time>& times, double seconds) {
    if (!(seconds >= times.front())) return {};
    if (seconds >= times.back()) return {times.size() - 1};
    const auto key = std::size_t(std::upper_bound(times.begin(), times.end(), seconds) - times.begin() - 1);
    const double length = double(times[key + 1]) - times[key];
    return {key, (seconds - times[key]) / length, length};
}

/// Interpolates between unit quaternions, the short way round.
inline dvec4 slerp(const dvec4& from, const dvec4& to, double share) {
    const double dot = glm::dot(from, to), cosine = std::abs(dot);
    dvec2 weights(1 - share, share);
    // Neighbouring keys are mostly this close, where four terms of sin(t a) / sin(a) in powers of cos(a) - 1 are good
    // to 1e-8 (Eberly 2011, "A fast and accurate algorithm for computing SLERP").
    if (cosine > 0.95) {
        const dvec2 squares = weights * weights;
        dvec2 series(1);
        for (const double i : {4.0, 3.0, 2.0, 1.0}) {
            series = 1.0 + series * ((squares - i * i) * ((cosine - 1) * (1 / (i * (2 * i + 1)))));
        }
        weights *= series;
    } else {
        const double angle = std::acos(cosine);
        weights = dvec2(std::sin(weights.x * angle), std::sin(weights.y * angle)) / std::sqrt(1 - cosine * cosine);
    }
    return from * weights.x + to * (dot < 0 ? -weights.y : weights.y);
}

// The linear interpolations of numbers and vectors, and of rotations.
constexpr auto straight = [](const auto& from, const auto& to, double share) { return from + (to - from) * share; };
constexpr auto turning = [](const dvec4& from, const dvec4& to, double share) { return slerp(from, to, share); };

/// Normalizes a quaternion. One of zeros becomes no rotation.
inline dvec4 unit_rotation(const dvec4& rotation) {
    const double length = glm::length(rotation);
    return length > 0 ? rotation / length : dvec4(0, 0, 0, 1);
}

/// `value_at` gives the values of the channel by number, and `between` is the linear interpolation that suits them.
template <class ValueAt, class Between>
auto interpolate(Interpolation interpolation, const KeySpan& span, const ValueAt& value_at, const Between& between) {
    const double t = span.share;
    if (interpolation != Interpolation::cubic) {
        if (interpolation == Interpolation::step || t == 0) return value_at(span.key);
        return between(value_at(span.key), value_at(span.key + 1), t);
    }
    const std::size_t at = 3 * span.key + 1;
    if (t == 0) return value_at(at);
    const double eased = t * t * (3 - 2 * t);
    return value_at(at) * (1 - eased) + value_at(at + 3) * eased +
           (value_at(at + 1) * (1 - t) - value_at(at + 2) * t) * (t * (1 - t) * span.seconds);
}

}  // namespace oriel::scene
