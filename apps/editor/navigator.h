// The editor's own camera: it orbits a pivot, or flies.
#pragma once

#include <algorithm>

#include "editor/lens.h"

namespace oriel::editor {

class Navigator {
public:
    Camera camera() const;
    dvec3 pivot() const { return eye_ + rotation() * dvec3(0, 0, -distance_); }
    /// A value that is equal for equal cameras.
    auto pose() const { return std::tuple(eye_, yaw_, pitch_, fov_radians_); }

    /// Moves to where a camera stands, upright, with the pivot on what that camera looks at.
    void take_view(const Camera& camera, const Scene& scene);
    void frame(const Bounds& bounds, double aspect);

    void orbit(const dvec2& pixels);
    void look(const dvec2& pixels);
    void pan(const dvec2& pixels, const Lens& lens);
    /// Zooms toward what lies under the pointer, and moves the pivot to the same depth.
    void zoom(double notches, const Lens& lens, const dvec2& place, const Scene& scene);
    /// `heading` is right, up in the world, and back; its length multiplies the speed.
    void fly(const dvec3& heading, double seconds);
    void change_speed(double notches) {
        speed_factor_ = std::clamp(speed_factor_ * std::pow(1.25, notches), 1e-3, 1e3);
    }

private:
    dquat rotation() const { return glm::angleAxis(yaw_, dvec3(0, 1, 0)) * glm::angleAxis(pitch_, dvec3(1, 0, 0)); }

    dvec3 eye_{0};
    double yaw_ = 0;
    double pitch_ = 0;
    double distance_ = 5;
    double fov_radians_ = pi / 4;
    double speed_factor_ = 1;
};

}  // namespace oriel::editor
