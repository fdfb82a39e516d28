#include "render/light/studio.h"

#include <array>
#include <glm/trigonometric.hpp>

#include "render/light/panorama.h"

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

/// Darkest at the horizon, which gives metals an edge to reflect, with some light bounced from the floor.
vec3 room(const vec3& direction) {
    const float ceiling = 0.3f * glm::smoothstep(-0.02f, 0.5f, direction.y);
    const float floor = 0.1f * glm::smoothstep(0.1f, 0.8f, -direction.y);
    return vec3(0.16f) + vec3(0.94f, 1.0f, 1.1f) * ceiling + vec3(1.05f, 1.0f, 0.94f) * floor;
}

}  // namespace

ImageData make_studio() {
    const std::array boxes = {
        SoftBox(-26, 32, {0.36f, 0.5f}, vec3(1.0f, 0.98f, 0.94f) * 5.6f),  // key
        SoftBox(95, 8, {0.22f, 0.7f}, vec3(0.95f, 0.98f, 1.0f) * 1.9f),    // fill
        SoftBox(175, 52, {0.55f, 0.16f}, vec3(4.0f)),                      // rim
        SoftBox(-100, 10, {0.1f, 0.7f}, vec3(4.0f)),                       // kicker
    };
    ImageData image = make_blank_image(studio_size, PixelFormat::rgb32_float);
    for (uint y = 0; y < studio_size.y; ++y) {
        for (uint x = 0; x < studio_size.x; ++x) {
            const vec3 direction = panorama_direction((vec2(x, y) + 0.5f) / vec2(studio_size));
            vec3& radiance = image.pixels<vec3>()[y * studio_size.x + x];
            radiance = vec3(room(direction));
            for (const SoftBox& box : boxes) radiance += box.radiance(direction);
        }
    }
    return image;
}

ImageData make_studio_backdrop() {
    ImageData image = make_blank_image({1, studio_size.y}, PixelFormat::rgb32_float);
    for (uint y = 0; y < studio_size.y; ++y) {
        const float height = panorama_direction({0, (float(y) + 0.5f) / studio_size.y}).y;
        image.pixels<vec3>()[y] = vec3(glm::mix(0.1f, 0.3f, glm::smoothstep(-0.9f, 0.3f, height)));
    }
    return image;
}

}  // namespace oriel
