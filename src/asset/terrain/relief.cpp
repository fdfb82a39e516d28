#include "asset/terrain/relief.h"

#include <cmath>
#include <numbers>

#include "asset/terrain/terrain_data.h"

namespace oriel {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
constexpr uint broad_octaves = 3;

vec2 lattice_vector(ivec2 cell, uint seed) {
    return {lattice_value(cell.x, cell.y, seed * 2), lattice_value(cell.x, cell.y, seed * 2 + 1)};
}

/// Perlin's, mostly within 0.5 of 0.
float gradient_noise(vec2 point, uint seed) {
    const ivec2 cell(glm::floor(point));
    const vec2 within = point - vec2(cell);
    const vec2 fade = within * within * within * (within * (within * 6.0f - 15.0f) + 10.0f);
    const auto corner = [&](int x, int y) {
        return glm::dot(lattice_vector(cell + ivec2(x, y), seed), within - vec2(x, y));
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), fade.x), glm::mix(corner(0, 1), corner(1, 1), fade.x), fade.y);
}

/// To twice the frequency, turned so that the lattices of two octaves never line up.
vec2 next_octave(vec2 point) {
    return vec2(1.6f * point.x - 1.2f * point.y, 1.2f * point.x + 1.6f * point.y) + 7.3f;
}

/// Furrows that run along `slope`, a wave to a cell: their height from -1 to 1, and its gradient. Each cell has a wave
/// of its own, so that they can turn with the ground (Lagae and others 2009, "Procedural noise using sparse Gabor
/// convolution").
vec3 furrows(vec2 point, vec2 slope, uint seed) {
    const vec2 across = vec2(slope.y, -slope.x) / std::max(glm::length(slope), 1e-9f);
    const ivec2 cell(glm::floor(point));
    vec3 sum(0);
    float weights = 0;
    for (int index = 0; index < 9; ++index) {
        const ivec2 other = cell + ivec2(index % 3, index / 3) - 1;
        const vec2 offset = point - vec2(other) - 0.5f - lattice_vector(other, seed) * 0.25f;
        const float nearness = 1 - glm::dot(offset, offset) / (1.25f * 1.25f);
        if (nearness <= 0) continue;
        const float weight = nearness * nearness * nearness;
        const float phase = full_turn * glm::dot(offset, across);
        sum += vec3(std::cos(phase), -std::sin(phase) * full_turn * across) * weight;
        weights += weight;
    }
    return sum / weights;
}

/// Lengths are in feature sizes.
class Relief {
public:
    explicit Relief(const ReliefSettings& settings) : settings_(settings), seed_(settings.seed * 64) {}

    /// Mostly from 0 to 1.
    float broad(vec2 point) const {
        vec2 place =
            point + 0.3f * vec2(gradient_noise(point + 3.1f, seed_ + 20), gradient_noise(point - 5.7f, seed_ + 21));
        float height = 0.4f;
        float weight = 1;
        for (uint octave = 0; octave < std::min(settings_.octaves, broad_octaves); ++octave) {
            const float noise = gradient_noise(place, seed_ + octave);
            const float crest = 0.3f - 1.5f * std::sqrt(noise * noise + 0.0005f);
            height += glm::mix(noise, crest, settings_.ridges) * weight;
            place = next_octave(place);
            weight *= 0.42f;
        }
        return glm::mix(0.03f * height, 0.15f + height, uplands(point));
    }

    /// What the finer octaves add, where the broad ones have some slope.
    float fine(vec2 point, vec2 slope, float spacing) const {
        const float ruggedness = glm::mix(0.12f, 1.0f, uplands(point));
        float wavelength = 1.0f / (1 << broad_octaves);
        vec2 place = point / wavelength;
        float height = 0;
        for (uint octave = broad_octaves; octave < settings_.octaves && wavelength > 2 * spacing; ++octave) {
            const float steepness = std::min(glm::length(slope), 1.5f);
            const float noise = gradient_noise(place, seed_ + octave);
            const float crag = glm::mix(noise, 0.3f - 1.6f * std::abs(noise), settings_.ridges);
            height += (0.25f * ruggedness * noise + 0.42f * steepness * crag) * wavelength;
            if (settings_.erosion > 0 && wavelength > 4 * spacing) {
                const vec3 cut =
                    furrows(point / wavelength, slope, seed_ + 32 + octave) * settings_.erosion * steepness * 0.17f;
                height += cut.x * wavelength;
                slope +=
                    1.6f * vec2(cut.y, cut.z);  // overdone, so that finer gullies branch from the sides of this one
            }
            place = next_octave(place);
            wavelength /= 2;
        }
        return height;
    }

private:
    /// 0 on the valley's floor, and 1 beyond its slopes.
    float uplands(vec2 point) const {
        if (settings_.valley_width == 0) return 1;
        const float middle = 2.5f * settings_.valley_meander * gradient_noise({0.37f, point.y}, seed_ + 22);
        const vec2 metres = point * settings_.feature_size;
        const float past_end =
            settings_.valley_length > 0 ? std::max(std::abs(metres.y) - settings_.valley_length / 2, 0.0f) : 0;
        const float beyond = std::hypot(metres.x - middle, past_end) - settings_.valley_width / 2;
        const float spurs = 1 + 1.2f * gradient_noise(point * 2.5f, seed_ + 23);
        return ease(beyond * spurs / settings_.valley_slope_width);
    }

    const ReliefSettings& settings_;
    uint seed_;
};

}  // namespace

Heights make_relief(const ReliefSettings& settings, const dvec2& size, const HeightStorage& storage) {
    const ivec2 squares = glm::max(glm::round(size / std::max(size.x, size.y) * double(settings.resolution - 1)), 1.0);
    const vec2 spacing = size / dvec2(squares) / double(settings.feature_size);
    const auto point_of = [&](ivec2 sample) { return (vec2(sample) - vec2(squares) / 2.0f) * spacing; };
    const Relief relief(settings);
    const auto fill = [&](const GridRange& samples, Heights::Tile& tile) {
        // With a rim, for the slopes.
        const ivec2 first = samples.first - 1;
        const int width = samples.last.x + 2 - first.x;
        std::vector<float> broad;
        for (int y = first.y; y <= samples.last.y + 1; ++y) {
            for (int x = first.x; x <= samples.last.x + 1; ++x) broad.push_back(relief.broad(point_of({x, y})));
        }
        fill_tile(samples, tile, [&](ivec2 sample) {
            const float* middle = &broad[(sample.y - first.y) * width + sample.x - first.x];
            const vec2 rise(middle[1] - middle[-1], middle[width] - middle[-width]);
            return *middle + relief.fine(point_of(sample), rise / (2.0f * spacing), spacing.x);
        });
    };
    return {squares + 1, fill, storage};
}

}  // namespace oriel
