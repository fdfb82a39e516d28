#include "render/lighting/studio.h"

#include <array>
#include <glm/trigonometric.hpp>

#include "render/lighting/panorama.h"

namespace oriel {
namespace {

constexpr uvec2 studio_size(512, 256);

/// A glowing rectangle with soft edges, one unit away and facing the origin.
class SoftBox {
public:
    /// The azimuth runs from +Z toward +X.
    SoftBox(float azimuth_degrees, float elevation_degrees, vec2 half_size, vec3 radiance)
        : toward_(panorama_direction({0.75f - azimuth_degrees / 360, 0.5f - elevation_degrees / 180})),
          right_(glm::normalize(glm::cross(vec3(0, 1, 0), toward_)) / half_size.x),
          up_(glm::normalize(glm::cross(toward_, right_)) / half_size.y),
          radiance_(radiance) {}

    vec3 radiance(const vec3& direction) const {
        const float ahead = glm::dot(direction, toward_);
        if (ahead <= 0) return vec3(0);
        const vec2 place = glm::abs(vec2(glm::dot(direction, right_), glm::dot(direction, up_))) / ahead;
        const vec2 inside = 1.0f - glm::smoothstep(0.8f, 1.1f, place);
        const float hot_center = 1 / (1 + 0.4f * glm::dot(place, place));
        return radiance_ * inside.x * inside.y * hot_center;
    }

private:
    vec3 toward_;
    vec3 right_;
    vec3 up_;
    vec3 radiance_;
};

/// A dark floor that brightens toward the horizon, under lighter walls.
vec3 backdrop(const vec3& direction) {
    const float floor = glm::mix(0.09f, 0.24f, glm::smoothstep(-0.85f, 0.05f, direction.y));
    const float walls = 0.14f * glm::smoothstep(0.0f, 0.7f, direction.y);
    return vec3(0.97f, 1.0f, 1.05f) * (floor + walls);
}

}  // namespace

HdrImage make_studio() {
    // All lie above the horizon, out of the background of a camera that looks a little down.
    const std::array boxes = {
        SoftBox(-20, 42, {0.42f, 0.32f}, vec3(1.0f, 0.97f, 0.92f) * 7.0f),  // key
        SoftBox(85, 28, {0.3f, 0.34f}, vec3(0.94f, 0.97f, 1.0f) * 2.2f),    // fill
        SoftBox(165, 48, {0.55f, 0.14f}, vec3(5.0f)),                       // rim
        SoftBox(-115, 34, {0.14f, 0.4f}, vec3(3.5f)),                       // kicker
    };
    HdrImage image{studio_size};
    image.pixels.reserve(std::size_t{studio_size.x} * studio_size.y);
    for (uint y = 0; y < studio_size.y; ++y) {
        for (uint x = 0; x < studio_size.x; ++x) {
            const vec3 direction = panorama_direction((vec2(x, y) + 0.5f) / vec2(studio_size));
            vec3& radiance = image.pixels.emplace_back(backdrop(direction));
            for (const SoftBox& box : boxes) radiance += box.radiance(direction);
        }
    }
    return image;
}

}  // namespace oriel
