// The shape is that of Hasselmann and others 1973 (JONSWAP). It is scaled to the slopes that Cox and Munk 1954
// measured, since those decide how water looks.
#include "render/water/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <ranges>

#include "render/water/water_data.h"

namespace oriel {
namespace {

using std::numbers::pi;

constexpr double gravity = 9.81;
constexpr double surface_tension = 7.4e-5;  // over the density
constexpr double shortest_metres = 0.025;
constexpr double longest_in_peaks = 1.6;
constexpr double reach_in_deviations = 4;

/// Even a light air finds the slow ripples that earlier winds have left.
double peak_wavelength(double wind_speed, double fetch_metres) {
    constexpr double least_metres = 1.5;
    const double developed = 0.855 * gravity / wind_speed;
    const double radians_a_second =
        std::max(22 * std::cbrt(gravity * gravity / (wind_speed * fetch_metres)), developed);
    return std::max(2 * pi * gravity / (radians_a_second * radians_a_second), least_metres);
}

/// Below a breeze, the wind hardly grips the water.
double mean_square_slope(double wind_speed) {
    constexpr double breeze = 3.5;
    return 0.00512 * wind_speed * wind_speed * wind_speed / (wind_speed * wind_speed + breeze * breeze);
}

/// The share of the squared slope in an octave, but for a factor.
double slope_density(double wavelength_in_peaks) {
    const double off_peak = (1 / std::sqrt(wavelength_in_peaks) - 1) / 0.09;
    return std::exp(-1.25 * wavelength_in_peaks * wavelength_in_peaks) *
           std::pow(2, std::exp(-off_peak * off_peak / 2));
}

/// From the wind, for a `place` from -1 to 1. Short waves run every way, and the tallest nearly with the wind.
double degrees_off_wind(double place, double wavelength_in_peaks) {
    const double widest = std::lerp(115.0, 55.0, std::min(std::sqrt(wavelength_in_peaks), 1.0));
    return widest * place * (0.6 + 0.4 * place * place);
}

}  // namespace

dvec2 downwind(double degrees) {
    return {std::cos(degrees * pi / 180), -std::sin(degrees * pi / 180)};
}

Spectrum make_spectrum(const WaterComponent& water, double fetch_metres) {
    const double slope = std::sqrt(mean_square_slope(water.wind_speed)) * water.wave_scale;
    if (slope < 1e-6) return {};
    const double peak = water.wavelength ? *water.wavelength : peak_wavelength(water.wind_speed, fetch_metres);
    const double longest = peak * longest_in_peaks;
    const double shortest = std::min(shortest_metres, peak / 8);

    std::mt19937 random(water.seed);
    const auto chance = [&] { return double(random()) / 0x1p32; };
    Spectrum spectrum{.slope = slope};
    double squared_slope = 0;
    double place = chance();
    for (uint index = 0; index < wave_count; ++index) {
        const double wavelength = longest * std::pow(shortest / longest, (index + chance()) / wave_count);
        const double number = 2 * pi / wavelength;
        const double density = slope_density(wavelength / peak);
        place = glm::fract(place + std::numbers::phi);  // so that waves of like lengths run apart
        const double degrees = water.wind_direction + degrees_off_wind(2 * place - 1, wavelength / peak);
        spectrum.trains.push_back(
            {.frequency = downwind(degrees) / wavelength,
             .hertz = std::sqrt(number * (gravity + surface_tension * number * number)) / (2 * pi),
             .amplitude = std::sqrt(2 * density) / number,
             .phase = chance()});
        squared_slope += density;
    }
    double variance = 0;
    for (WaveTrain& train : spectrum.trains | std::views::reverse) {
        train.amplitude *= slope / std::sqrt(squared_slope);
        variance += train.amplitude * train.amplitude / 2;
        train.reach = reach_in_deviations * std::sqrt(variance);
        const double steepness = train.amplitude * glm::length(train.frequency);
        spectrum.steepness = std::max(spectrum.steepness, steepness);
        const bool is_ripple = glm::length(train.frequency) * longest_ripple > 1;
        spectrum.squared_slopes[is_ripple ? 1 : 0] += 2 * pi * pi * steepness * steepness;
    }
    spectrum.reach = spectrum.trains.front().reach;
    return spectrum;
}

}  // namespace oriel
