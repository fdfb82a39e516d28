// The editor's own camera: it orbits a pivot, or flies.
#pragma once

#include <algorithm>

#include "editor/lens.h"

namespace oriel::editor {

/// An upright camera, and the pivot that lies `distance` ahead of it.
struct Viewpoint {
    static constexpr double min_distance = 1e-3;
    static constexpr double max_distance = 1e8;

    dvec3 eye{0};
    double yaw_radians = 0;
    double pitch_radians = 0;
    double distance = 5;
    double fov_radians = pi / 4;
    /// An orthographic view shows as much around the pivot as the perspective one would.
    bool is_orthographic = false;

    bool operator==(const Viewpoint&) const = default;
};

class Navigator {
public:
    /// Turns a space with +Y up into the scene's.
    dquat upright{1, 0, 0, 0};

    /// An orthographic camera steps back until all of `scene_bounds` lies ahead of it.
    Camera camera(const std::optional<Bounds>& scene_bounds = {}) const;
    dvec3 pivot() const { return view_.eye + rotation() * dvec3(0, 0, -view_.distance); }
    const Viewpoint& viewpoint() const { return view_; }
    void go_to(const Viewpoint& viewpoint);

    /// Moves to where a camera stands, upright, with the pivot on what that camera looks at.
    void take_view(const Camera& camera, const Scene& scene);
    void frame(const Bounds& bounds, double aspect);
    /// Looks at the pivot from one end of an axis, given with +Y up, in an orthographic view that lasts until an orbit.
    void look_from(const dvec3& axis);
    void toggle_projection();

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
    dquat rotation() const {
        return upright * glm::angleAxis(view_.yaw_radians, dvec3(0, 1, 0)) *
               glm::angleAxis(view_.pitch_radians, dvec3(1, 0, 0));
    }
    dvec3 with_y_up(const dvec3& vector) const { return glm::conjugate(upright) * vector; }
    /// Sets the distance, and moves the eye so that the pivot comes to lie at a point.
    void aim_at(const dvec3& point, double distance);

    Viewpoint view_;
    bool returns_to_perspective_ = false;
    double speed_factor_ = 1;
};

}  // namespace oriel::editor
