#pragma once

#include <imgui.h>

#include "editor/space.h"

namespace oriel::editor {

inline dvec2 to_glm(ImVec2 point) {
    return {point.x, point.y};
}
inline ImVec2 on_screen(const dvec2& point) {
    return {float(point.x), float(point.y)};
}

/// A camera and the part of the window that shows its picture.
struct Lens {
    Camera camera;
    dvec2 origin{0};
    dvec2 size{1};

    bool is_orthographic() const { return camera.projection == Projection::orthographic; }
    dvec3 eye() const { return to_glm(camera.position); }
    dvec3 forward() const { return to_glm(camera.forward()); }
    dvec3 right() const { return to_glm(camera.rotation) * dvec3(1, 0, 0); }
    /// The pixels that a metre covers one metre ahead, or in an orthographic view, anywhere.
    double focal_pixels() const {
        return is_orthographic() ? size.y / camera.height : size.y / 2 / std::tan(camera.vertical_fov_radians / 2);
    }
    bool contains(const dvec2& place) const { return glm::clamp(place, origin, origin + size) == place; }

    /// Returns a point's place in the window, or nothing if a perspective camera has the point behind it.
    std::optional<dvec2> project(const dvec3& point) const {
        const dvec3 seen = glm::conjugate(to_glm(camera.rotation)) * (point - eye());
        const double depth = is_orthographic() ? 1 : -seen.z;
        if (depth <= 0) return {};
        return origin + size / 2.0 + dvec2(seen.x, -seen.y) * focal_pixels() / depth;
    }

    /// Where a place of the window lies on the plane one metre ahead of the camera, with Y up.
    dvec2 slope(const dvec2& place) const { return (place - origin - size / 2.0) * dvec2(1, -1) / focal_pixels(); }
    /// Where the ray through a place starts.
    dvec3 start(const dvec2& place) const {
        return is_orthographic() ? eye() + to_glm(camera.rotation) * dvec3(slope(place), 0) : eye();
    }
    dvec3 direction(const dvec2& place) const {
        return is_orthographic() ? forward() : glm::normalize(to_glm(camera.rotation) * dvec3(slope(place), -1));
    }
    Ray ray(const dvec2& place) const { return {plain(start(place)), plain(direction(place))}; }
    /// The unit vector back along the ray that meets a point.
    dvec3 to_eye(const dvec3& point) const {
        return is_orthographic() || point == eye() ? -forward() : glm::normalize(eye() - point);
    }
    double metres_per_pixel(const dvec3& point) const {
        return (is_orthographic() ? 1 : glm::dot(point - eye(), forward())) / focal_pixels();
    }

    /// Where the ray through a place meets a plane; nothing if it does so behind the camera, or all but grazes it.
    std::optional<dvec3> on_plane(const dvec2& place, const dvec3& point, const dvec3& normal) const {
        const double facing = glm::dot(direction(place), normal);
        if (std::abs(facing) < 1e-3) return {};
        const double distance = glm::dot(point - start(place), normal) / facing;
        if (distance <= 0 && !is_orthographic()) return {};
        return start(place) + direction(place) * distance;
    }

    /// The point of a line that is seen nearest to a place; nothing if the line is seen end on. `along` is a unit
    /// vector.
    std::optional<dvec3> on_line(const dvec2& place, const dvec3& point, const dvec3& along) const {
        const dvec3 normal = glm::cross(along, glm::cross(along, to_eye(point)));
        const std::optional<dvec3> hit =
            glm::length(normal) > 1e-3 ? on_plane(place, point, glm::normalize(normal)) : std::nullopt;
        if (!hit) return {};
        return point + along * glm::dot(*hit - point, along);
    }

    /// A camera whose whole picture is the pixel at a place.
    Camera pixel_camera(const dvec2& place) const {
        Camera narrow = camera;
        if (is_orthographic()) {
            narrow.position = plain(start(glm::floor(place) + 0.5));
            narrow.height = 1 / focal_pixels();
            return narrow;
        }
        const dvec2 top_left = glm::atan(slope(glm::floor(place)));
        const dvec2 bottom_right = glm::atan(slope(glm::floor(place) + 1.0));
        narrow.field_of_view = {top_left.x, bottom_right.x, top_left.y, bottom_right.y};
        return narrow;
    }
};

}  // namespace oriel::editor
