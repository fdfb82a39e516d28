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

/// A perspective camera and the part of the window that shows its picture.
struct Lens {
    Camera camera;
    dvec2 origin{0};
    dvec2 size{1};

    dvec3 eye() const { return to_glm(camera.position); }
    double focal_pixels() const { return size.y / 2 / std::tan(camera.vertical_fov_radians / 2); }

    /// Returns a point's place in the window, or nothing if the point is not in front of the camera.
    std::optional<dvec2> project(const dvec3& point) const {
        const dvec3 seen = glm::conjugate(to_glm(camera.rotation)) * (point - eye());
        if (seen.z >= 0) return {};
        return origin + size / 2.0 + dvec2(seen.x, -seen.y) * focal_pixels() / -seen.z;
    }

    /// Where a place of the window lies on the plane one metre ahead of the camera, with Y up.
    dvec2 slope(const dvec2& place) const { return (place - origin - size / 2.0) * dvec2(1, -1) / focal_pixels(); }
    dvec3 direction(const dvec2& place) const {
        return glm::normalize(to_glm(camera.rotation) * dvec3(slope(place), -1));
    }
    Ray ray(const dvec2& place) const { return {camera.position, plain(direction(place))}; }

    double metres_per_pixel(const dvec3& point) const {
        return glm::dot(point - eye(), to_glm(camera.forward())) / focal_pixels();
    }

    /// Where the ray through a place meets a plane; nothing if it does so behind the camera, or all but grazes it.
    std::optional<dvec3> on_plane(const dvec2& place, const dvec3& point, const dvec3& normal) const {
        const double facing = glm::dot(direction(place), normal);
        if (std::abs(facing) < 1e-3) return {};
        const double distance = glm::dot(point - eye(), normal) / facing;
        return distance > 0 ? std::optional(eye() + direction(place) * distance) : std::nullopt;
    }

    /// A camera whose whole picture is the pixel at a place.
    Camera pixel_camera(const dvec2& place) const {
        const dvec2 top_left = glm::atan(slope(glm::floor(place)));
        const dvec2 bottom_right = glm::atan(slope(glm::floor(place) + 1.0));
        Camera narrow = camera;
        narrow.field_of_view = {top_left.x, bottom_right.x, top_left.y, bottom_right.y};
        return narrow;
    }
};

}  // namespace oriel::editor
