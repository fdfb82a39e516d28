#include "editor/navigator.h"

#include <algorithm>
#include <utility>

namespace oriel::editor {
namespace {

constexpr double radians_per_pixel = 0.005;

double allowed_distance(double distance) {
    return std::clamp(distance, Viewpoint::min_distance, Viewpoint::max_distance);
}

}  // namespace

Camera Navigator::camera(const std::optional<Bounds>& scene_bounds) const {
    Camera camera{
        .position = plain(view_.eye), .rotation = plain(rotation()), .vertical_fov_radians = view_.fov_radians};
    if (!view_.is_orthographic) return camera;
    camera.projection = Projection::orthographic;
    camera.height = 2 * view_.distance * std::tan(view_.fov_radians / 2);
    if (!scene_bounds) return camera;
    const dvec3 back = rotation() * dvec3(0, 0, 1);
    const dvec3 half = size_of(*scene_bounds) / 2.0;
    const double behind = glm::dot(center_of(*scene_bounds) - view_.eye, back) + glm::dot(half, glm::abs(back));
    camera.position = plain(view_.eye + back * std::max(behind + 0.05 * glm::length(half), 0.0));
    return camera;
}

void Navigator::go_to(const Viewpoint& viewpoint) {
    view_ = viewpoint;
    returns_to_perspective_ = false;
}

void Navigator::aim_at(const dvec3& point, double distance) {
    view_.distance = allowed_distance(distance);
    view_.eye += point - pivot();
}

void Navigator::take_view(const Camera& camera, const Scene& scene) {
    upright = glm::angleAxis(scene.up().z * pi / 2, dvec3(1, 0, 0));
    const dvec3 forward = with_y_up(to_glm(camera.forward()));
    const dvec3 right = with_y_up(to_glm(camera.rotation) * dvec3(1, 0, 0));
    const bool is_orthographic = camera.projection == Projection::orthographic;
    const bool is_vertical = std::abs(forward.y) >= 0.9999;
    go_to({.eye = to_glm(camera.position),
           .yaw_radians = is_vertical ? std::atan2(-right.z, right.x) : std::atan2(-forward.x, -forward.z),
           .pitch_radians = std::asin(std::clamp(forward.y, -1.0, 1.0)),
           .distance = view_.distance,
           .fov_radians = is_orthographic ? pi / 4 : camera.vertical_fov_radians,
           .is_orthographic = is_orthographic});
    if (const std::optional<RayHit> hit = scene.cast_ray({camera.position, camera.forward()})) {
        view_.distance = allowed_distance(hit->distance);
    } else if (const std::optional<Bounds> bounds = scene.bounds()) {
        view_.distance = allowed_distance(glm::distance(view_.eye, center_of(*bounds)));
    }
    if (is_orthographic) aim_at(pivot(), camera.height / 2 / std::tan(view_.fov_radians / 2));
}

void Navigator::frame(const Bounds& bounds, double aspect) {
    const dvec3 size = glm::abs(with_y_up(size_of(bounds)));
    // Level or from below, a lake or a landscape would show only its edge or its underside.
    constexpr double flat_pitch_radians = -pi / 7;
    if (!view_.is_orthographic && size.y < 0.25 * std::min(size.x, size.z)) {
        view_.pitch_radians = std::min(view_.pitch_radians, flat_pitch_radians);
    }
    const double half_angle = std::atan(std::tan(view_.fov_radians / 2) * std::min(aspect, 1.0));
    aim_at(center_of(bounds), 1.1 * glm::length(size) / 2 / std::sin(half_angle));
}

void Navigator::look_from(const dvec3& axis) {
    const dvec3 center = pivot();
    view_.yaw_radians = axis.y != 0 ? 0 : std::atan2(axis.x, axis.z);
    view_.pitch_radians = -axis.y * pi / 2;
    aim_at(center, view_.distance);
    returns_to_perspective_ |= !std::exchange(view_.is_orthographic, true);
}

void Navigator::toggle_projection() {
    view_.is_orthographic = !view_.is_orthographic;
    returns_to_perspective_ = false;
}

void Navigator::look(const dvec2& pixels) {
    if (pixels == dvec2(0)) return;
    if (returns_to_perspective_) toggle_projection();
    view_.yaw_radians -= pixels.x * radians_per_pixel;
    view_.pitch_radians = std::clamp(view_.pitch_radians - pixels.y * radians_per_pixel, -pi / 2, pi / 2);
}

void Navigator::orbit(const dvec2& pixels) {
    if (pixels == dvec2(0)) return;
    const dvec3 center = pivot();
    look(pixels);
    aim_at(center, view_.distance);
}

void Navigator::pan(const dvec2& pixels, const Lens& lens) {
    view_.eye += rotation() * dvec3(-pixels.x, pixels.y, 0) * lens.metres_per_pixel(pivot());
}

void Navigator::zoom(double notches, const Lens& lens, const dvec2& place, const Scene& scene) {
    const double factor = std::pow(0.85, notches);
    const std::optional<RayHit> hit = scene.cast_ray(lens.ray(place));
    if (view_.is_orthographic) {
        const double nearer = allowed_distance(view_.distance * factor);
        dvec3 center = pivot() + rotation() * dvec3(lens.slope(place), 0) * (1 - nearer / view_.distance);
        if (hit) center += lens.forward() * glm::dot(to_glm(hit->position) - center, lens.forward());
        return aim_at(center, nearer);
    }
    const dvec3 direction = lens.direction(place);
    const double ahead = glm::dot(direction, lens.forward());
    if (hit) view_.distance = hit->distance * ahead;
    const double nearer = allowed_distance(view_.distance * factor);
    view_.eye += direction * (view_.distance - nearer) / ahead;
    view_.distance = nearer;
}

void Navigator::fly(const dvec3& heading, double seconds) {
    // Flying ahead would change nothing in an orthographic picture.
    if (view_.is_orthographic && heading.z != 0) toggle_projection();
    const double metres = std::clamp(view_.distance, 0.05, 200.0) * speed_factor_ * seconds;
    view_.eye += (rotation() * dvec3(heading.x, 0, heading.z) + upright * dvec3(0, heading.y, 0)) * metres;
}

}  // namespace oriel::editor
