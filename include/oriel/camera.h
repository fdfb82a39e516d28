#pragma once

#include <oriel/geometry.h>

#include <numbers>
#include <optional>

namespace oriel::inline v1 {

/// How a camera maps space to its picture.
enum class Projection {
    perspective,   ///< Rays leave one point.
    orthographic,  ///< Rays are parallel.
};

/// A camera. Before its rotation it looks down -Z with +Y up. Pixels are square: the picture's shape sets the width.
struct Camera {
    Vec3 position;                                       ///< The eye, in the world.
    Quaternion rotation;                                 ///< From the camera's space to the world's.
    Projection projection = Projection::perspective;     ///< Decides which of the next two applies.
    double vertical_fov_radians = std::numbers::pi / 4;  ///< Of a perspective camera: above 0 and below pi.
    double height = 2;                                   ///< Of an orthographic camera's view, in metres.
    std::optional<double> near_plane;                    ///< In metres; if absent, fitted to the scene in each frame.
    std::optional<double> far_plane;                     ///< In metres; if absent, beyond everything.

    /// Moves the camera to `eye` and turns it toward `target`, keeping `up` upward in the picture. Looking straight
    /// down, -Z is at the top. Throws if the two points are the same or `up` is zero.
    Camera& look_at(const Vec3& eye, const Vec3& target, const Vec3& up = {0, 1, 0});

    /// The unit vector along which the camera looks.
    Vec3 forward() const;
};

}  // namespace oriel::inline v1
