// How far a picture is from another, and from those of Blender Cycles in the data folder's light/.
#pragma once

#include <cstring>
#include <glm/gtc/packing.hpp>

#include "paths/tracing.h"

namespace oriel::test {

inline constexpr Size cycles_size{320, 180};

/// The numbers of the NumPy file end it, as halves.
inline std::vector<dvec3> read_cycles(const std::filesystem::path& file) {
    const std::string bytes = read_text(file);
    std::vector<glm::u16vec3> halves(std::size_t{cycles_size.width} * cycles_size.height);
    const std::size_t size = std::span(halves).size_bytes();
    std::memcpy(halves.data(), &bytes.at(bytes.size() - size), size);
    std::vector<dvec3> colors(halves.size());
    std::ranges::transform(halves, colors.begin(),
                           [](const glm::u16vec3& half) { return dvec3(glm::unpackHalf(half)); });
    return colors;
}

/// Averages blocks of 4x4 pixels.
inline std::vector<dvec3> in_blocks(const std::vector<dvec3>& colors, std::size_t width) {
    std::vector<dvec3> blocks(colors.size() / 16, dvec3(0));
    for (std::size_t i = 0; i < colors.size(); ++i) {
        blocks[i / width / 4 * (width / 4) + i % width / 4] += colors[i] / 16.0;
    }
    return blocks;
}

/// In levels, as the README of that folder defines it.
inline double score_of(const std::vector<dvec3>& ours, const std::vector<dvec3>& truth) {
    std::vector<double> greys(truth.size());
    std::ranges::transform(truth, greys.begin(), [](const dvec3& color) { return glm::dot(color, dvec3(1.0 / 3)); });
    std::ranges::sort(greys);
    const double gain = 0.18 / greys[greys.size() / 2];
    const auto levels = [&](const dvec3& color) {
        return 255.0 * glm::pow(gain * color / (1.0 + gain * color), dvec3(1 / 2.2));
    };
    double sum = 0;
    for (std::size_t i = 0; i < truth.size(); ++i)
        sum += glm::dot(glm::abs(levels(ours[i]) - levels(truth[i])), dvec3(1.0 / 3));
    return sum / double(truth.size());
}

/// `adjust` changes each scene's own settings.
inline void expect_near_cycles(const std::function<Settings(Settings)>& adjust, double most_levels) {
    for (const std::string name : {"flat", "mirror", "panel", "room", "window", "yard"}) {
        const Scene scene = load(data_folder() / "light" / (name + ".json"));
        const std::vector<dvec3> ours =
            trace({scene, scene.default_camera(cycles_size), cycles_size}, adjust(scene.settings()));
        const double score =
            score_of(in_blocks(ours, cycles_size.width),
                     in_blocks(read_cycles(data_folder() / "light" / (name + ".npy")), cycles_size.width));
        std::printf("%-8s %.2f levels\n", name.c_str(), score);
        EXPECT_LT(score, most_levels) << name;
    }
}

}  // namespace oriel::test
