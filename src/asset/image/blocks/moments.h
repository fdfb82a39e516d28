// Principal component analysis of a few colours: the line that lies nearest to them.
#pragma once

#include "base/math.h"

namespace oriel {

/// The sums from which the mean and the covariance of a set of colours follow. Those of two sets can be added.
struct ColorMoments {
    float count = 0;
    vec4 sum{0};
    mat4 products{0};

    static ColorMoments of(const vec4& color) {
        return {1, color, {color * color.r, color * color.g, color * color.b, color * color.a}};
    }

    void operator+=(const ColorMoments& other) {
        count += other.count;
        sum += other.sum;
        products += other.products;
    }
    void operator-=(const ColorMoments& other) {
        count -= other.count;
        sum -= other.sum;
        products -= other.products;
    }
};

struct PrincipalLine {
    vec4 mean;
    vec4 axis;       // of length 1, or 0 if the colours are all alike
    float spread;    // the sum of the squared distances from the mean, along the line
    float residual;  // the sum of the squared distances from the line
};

/// Finds the axis by `steps` of power iteration, starting from the channel that varies most.
inline PrincipalLine principal_line(const ColorMoments& moments, int steps) {
    constexpr float least_variance = 0.25f;
    const vec4 mean = moments.sum / moments.count;
    mat4 scatter;
    float total = 0;
    int widest = 0;
    for (int channel = 0; channel < 4; ++channel) {
        scatter[channel] = moments.products[channel] - moments.sum * mean[channel];
        total += scatter[channel][channel];
        if (scatter[channel][channel] > scatter[widest][widest]) widest = channel;
    }
    if (total < least_variance) return {mean, vec4(0), 0, 0};
    vec4 axis = scatter[widest] / total;
    for (int step = 0; step < steps; ++step) axis = scatter * axis * (1 / total);
    axis = glm::normalize(axis);
    const float spread = glm::dot(axis, scatter * axis);
    return {mean, axis, spread, total - spread};
}

}  // namespace oriel
