// The Earth's atmosphere by brute force, in doubles and kilometres, around the planet's centre.
#pragma once

#include <numbers>

#include "support/stage.h"

namespace oriel::test {

/// One colour channel of it.
class SkyReference {
public:
    static constexpr double ground = 6360;
    static constexpr double top = 6460;

    SkyReference(const AtmosphereSettings& settings, int channel, const dvec3& to_sun)
        : air_(dvec3(5.802e-3, 13.558e-3, 33.1e-3)[channel] * settings.air),
          ozone_(dvec3(0.650e-3, 1.881e-3, 0.085e-3)[channel] * settings.ozone),
          haze_(3.996e-3 * settings.haze),
          anisotropy_(settings.haze_anisotropy),
          albedo_(settings.ground_color[channel]),
          to_sun_(to_sun) {}

    double transmittance(const dvec3& from, const dvec3& direction, double way) const {
        constexpr int steps = 100;
        double depth = 0;
        for (int step = 0; step < steps; ++step) {
            const double share = (step + 0.5) / steps;
            depth += medium_at(from + direction * way * share * share).extinction * 2 * share * way / steps;
        }
        return std::exp(-depth);
    }

    double sunlight(const dvec3& point) const {
        return way_to_ground(point, to_sun_) ? 0 : transmittance(point, to_sun_, way_to_space(point, to_sun_));
    }

    /// The radiance along a ray under a sun of 1 lux, with every bounce, as the mean of random paths. The first ray
    /// ends after `limit`, on something black.
    double radiance(const dvec3& from, const dvec3& direction, int paths, double limit = 1e9) {
        double sum = 0;
        for (int path = 0; path < paths; ++path) sum += follow(from, direction, limit, (path + 0.5) / paths);
        return sum / paths;
    }

private:
    struct Medium {
        double air;
        double haze;
        double extinction;
    };

    static constexpr double pi = std::numbers::pi;

    static double way_to_space(const dvec3& from, const dvec3& direction) {
        const double along = glm::dot(from, direction);
        return std::sqrt(std::max(along * along + top * top - glm::dot(from, from), 0.0)) - along;
    }

    static std::optional<double> way_to_ground(const dvec3& from, const dvec3& direction) {
        const double along = glm::dot(from, direction);
        const double square = along * along + ground * ground - glm::dot(from, from);
        return along < 0 && square > 0 ? std::optional(-along - std::sqrt(square)) : std::nullopt;
    }

    Medium medium_at(const dvec3& point) const {
        const double height = glm::length(point) - ground;
        const double air = air_ * std::exp(-height / 8);
        const double haze = haze_ * std::exp(-height / 1.2);
        return {air, haze, air + haze / 0.9 + ozone_ * std::max(1 - std::abs(height - 25) / 15, 0.0)};
    }

    double scattering(const Medium& medium, double cosine) const {
        const double squared = anisotropy_ * anisotropy_;
        return medium.air * 3 / (16 * pi) * (1 + cosine * cosine) +
               medium.haze * (1 - squared) / (4 * pi * std::pow(1 + squared - 2 * anisotropy_ * cosine, 1.5));
    }

    dvec3 any_direction() {
        const double height = dice_.between(-1, 1);
        const double angle = dice_.between(0, 2 * pi);
        const double radius = std::sqrt(1 - height * height);
        return {radius * std::cos(angle), height, radius * std::sin(angle)};
    }

    /// By the phase function of the haze, or evenly for the air. Gives the weight of that choice.
    double scatter(const Medium& medium, dvec3& direction) {
        const bool by_haze = dice_.between(0, medium.air + medium.haze) < medium.haze;
        if (!by_haze) {
            const dvec3 before = std::exchange(direction, any_direction());
            const double cosine = glm::dot(before, direction);
            return 0.75 * (1 + cosine * cosine);
        }
        const double squared = anisotropy_ * anisotropy_;
        const double ratio = (1 - squared) / (1 + anisotropy_ * dice_.between(-1, 1));
        const double cosine = std::clamp((1 + squared - ratio * ratio) / (2 * anisotropy_), -1.0, 1.0);
        const dvec3 side = glm::normalize(glm::cross(direction, any_direction()));
        direction = direction * cosine + side * std::sqrt(1 - cosine * cosine);
        return 1;
    }

    /// How far a ray gets before it has crossed an optical depth; nothing if `way` comes first.
    std::optional<double> way_through(const dvec3& from, const dvec3& direction, double way, double depth) const {
        constexpr int steps = 200;
        for (int step = 0; step < steps; ++step) {
            const dvec2 ends = glm::pow(dvec2(step, step + 1) / double(steps), dvec2(2)) * way;
            const double own = medium_at(from + direction * (ends.x + ends.y) / 2.0).extinction * (ends.y - ends.x);
            if (own >= depth) return glm::mix(ends.x, ends.y, depth / own);
            depth -= own;
        }
        return std::nullopt;
    }

    double follow(dvec3 point, dvec3 direction, double limit, double first_choice) {
        double light = 0;
        double weight = 1;
        for (int bounce = 0; bounce < 40; ++bounce) {
            const std::optional<double> to_ground = way_to_ground(point, direction);
            const double way = std::min(to_ground.value_or(way_to_space(point, direction)), bounce == 0 ? limit : 1e9);
            // The first ray is made to scatter, since few would.
            const double stopped = bounce == 0 ? 1 - transmittance(point, direction, way) : 1;
            const double choice = bounce == 0 ? first_choice : dice_.between(0, 1);
            weight *= stopped;
            if (const auto met = way_through(point, direction, way, -std::log(1 - choice * stopped))) {
                point += direction * *met;
                const Medium medium = medium_at(point);
                light +=
                    weight * scattering(medium, glm::dot(direction, to_sun_)) / medium.extinction * sunlight(point);
                weight *= (medium.air + medium.haze) / medium.extinction * scatter(medium, direction);
            } else if (to_ground && bounce > 0) {
                const dvec3 up = glm::normalize(point + direction * way);
                point = up * (ground + 1e-6);
                weight *= albedo_;
                light += weight * std::max(glm::dot(up, to_sun_), 0.0) / pi * sunlight(point);
                direction = glm::normalize(up + any_direction());
            } else {
                break;
            }
        }
        return light;
    }

    double air_;
    double ozone_;
    double haze_;
    double anisotropy_;
    double albedo_;
    dvec3 to_sun_;
    Dice dice_{1};
};

}  // namespace oriel::test
