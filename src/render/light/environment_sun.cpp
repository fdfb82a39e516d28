#include "render/light/environment_sun.h"

#include <algorithm>
#include <numbers>

#include "render/light/panorama.h"

namespace oriel {
namespace {

/// A sun with its glare lies within this angle of the brightest texel. A ring beyond it shows the sky behind it.
constexpr double sun_radians = 0.09;
constexpr double ring_radians = 0.16;
/// A texel belongs to the sun as far as it is this much brighter than that ring.
constexpr double least_contrast = 4;
/// Of the image's light. The shadow of a dimmer sun would not be seen.
constexpr double least_share = 0.04;

float brightness_of(const vec3& color) {
    return std::max({color.r, color.g, color.b});
}

struct Texel {
    vec3& color;
    dvec3 direction;
    double solid_angle;
};

template <class Function>
void for_each_texel(ImageData& panorama, const Function& visit) {
    const uvec2 size = panorama.size;
    for (uint row = 0; row < size.y; ++row) {
        const double solid_angle = texel_solid_angle(size, row);
        for (uint column = 0; column < size.x; ++column) {
            const dvec3 direction = panorama_direction((vec2(column, row) + 0.5f) / vec2(size));
            visit(Texel{panorama.pixels<vec3>()[std::size_t{row} * size.x + column], glm::normalize(direction),
                        solid_angle});
        }
    }
}

}  // namespace

std::optional<EnvironmentSun> take_sun(ImageData& panorama) {
    const double texel_radians = std::numbers::pi / panorama.size.y;
    if (texel_radians > ring_radians - sun_radians) return std::nullopt;
    const auto pixels = panorama.pixels<vec3>();
    const auto place = uint(std::ranges::max_element(pixels, {}, brightness_of) - pixels.begin());
    const dvec3 peak =
        panorama_direction((vec2(place % panorama.size.x, place / panorama.size.x) + 0.5f) / vec2(panorama.size));

    double total = 0;
    dvec2 ring(0);  // its light and its solid angle
    std::vector<Texel> disc;
    for_each_texel(panorama, [&](const Texel& texel) {
        const double light = brightness_of(texel.color) * texel.solid_angle;
        const double cosine = glm::dot(texel.direction, peak);
        total += light;
        if (cosine > std::cos(sun_radians)) {
            disc.push_back(texel);
        } else if (cosine > std::cos(ring_radians)) {
            ring += dvec2(light, texel.solid_angle);
        }
    });
    const double threshold = least_contrast * ring.x / ring.y;
    const auto share_of_sun = [&](const vec3& color) {
        return brightness_of(color) > threshold ? 1 - threshold / brightness_of(color) : 0;
    };

    dvec3 illuminance(0);
    dvec3 moment(0);
    double strength = 0;
    for (const Texel& texel : disc) {
        const double weight = share_of_sun(texel.color) * texel.solid_angle;
        illuminance += dvec3(texel.color) * weight;
        moment += texel.direction * (brightness_of(texel.color) * weight);
        strength += brightness_of(texel.color) * weight;
    }
    if (!(strength > least_share * total)) return std::nullopt;
    for (const Texel& texel : disc) texel.color *= float(1 - share_of_sun(texel.color));

    // The mean direction of an even disc of radius r is shorter than 1 by r^2 / 4, and a texel's own width adds to r.
    const double radius2 = 4 * std::max(1 - glm::length(moment) / strength, 0.0) + texel_radians * texel_radians / 3;
    return EnvironmentSun{glm::normalize(moment), illuminance, float(2 * std::sqrt(radius2)),
                          brightness_of(*std::ranges::max_element(pixels, {}, brightness_of))};
}

}  // namespace oriel
