#include "editor/navigator.h"

#include <algorithm>

namespace oriel::editor {
namespace {

constexpr double radians_per_pixel = 0.005;
constexpr double min_distance = 1e-3;
constexpr double max_distance = 1e8;

}  // namespace

Camera Navigator::camera() const {
    return {.position = plain(eye_), .rotation = plain(rotation()), .vertical_fov_radians = fov_radians_};
}

void Navigator::take_view(const Camera& camera, const Scene& scene) {
    const dvec3 forward = to_glm(camera.forward());
    const dvec3 right = to_glm(camera.rotation) * dvec3(1, 0, 0);
    eye_ = to_glm(camera.position);
    pitch_ = std::asin(std::clamp(forward.y, -1.0, 1.0));
    yaw_ = std::abs(forward.y) < 0.9999 ? std::atan2(-forward.x, -forward.z) : std::atan2(-right.z, right.x);
    fov_radians_ = camera.projection == Projection::perspective ? camera.vertical_fov_radians : pi / 4;
    if (const std::optional<RayHit> hit = scene.cast_ray({camera.position, camera.forward()})) {
        distance_ = hit->distance;
    } else if (const std::optional<Bounds> bounds = scene.bounds()) {
        distance_ = glm::distance(eye_, (to_glm(bounds->min) + to_glm(bounds->max)) / 2.0);
    }
    distance_ = std::clamp(distance_, min_distance, max_distance);
}

void Navigator::frame(const Bounds& bounds, double aspect) {
    const double radius = glm::distance(to_glm(bounds.min), to_glm(bounds.max)) / 2;
    const double half_angle = std::atan(std::tan(fov_radians_ / 2) * std::min(aspect, 1.0));
    distance_ = std::clamp(1.1 * radius / std::sin(half_angle), min_distance, max_distance);
    eye_ += (to_glm(bounds.min) + to_glm(bounds.max)) / 2.0 - pivot();
}

void Navigator::look(const dvec2& pixels) {
    yaw_ -= pixels.x * radians_per_pixel;
    pitch_ = std::clamp(pitch_ - pixels.y * radians_per_pixel, -pi / 2, pi / 2);
}

void Navigator::orbit(const dvec2& pixels) {
    if (pixels == dvec2(0)) return;
    const dvec3 center = pivot();
    look(pixels);
    eye_ += center - pivot();
}

void Navigator::pan(const dvec2& pixels, const Lens& lens) {
    eye_ += rotation() * dvec3(-pixels.x, pixels.y, 0) * distance_ / lens.focal_pixels();
}

void Navigator::zoom(double notches, const Lens& lens, const dvec2& place, const Scene& scene) {
    const dvec3 direction = lens.direction(place);
    const double ahead = glm::dot(direction, to_glm(lens.camera.forward()));
    if (const std::optional<RayHit> hit = scene.cast_ray(lens.ray(place))) distance_ = hit->distance * ahead;
    const double nearer = std::clamp(distance_ * std::pow(0.85, notches), min_distance, max_distance);
    eye_ += direction * (distance_ - nearer) / ahead;
    distance_ = nearer;
}

void Navigator::fly(const dvec3& heading, double seconds) {
    const double metres = std::clamp(distance_, 0.05, 200.0) * speed_factor_ * seconds;
    eye_ += (rotation() * dvec3(heading.x, 0, heading.z) + dvec3(0, heading.y, 0)) * metres;
}

}  // namespace oriel::editor
