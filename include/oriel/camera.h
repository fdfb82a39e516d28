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

/// The angles from a camera's axis to the edges of its picture, as in OpenXR's XrFovf. Each lies between -pi / 2 and
/// pi / 2, and grows to the right or upward.
struct FieldOfView {
    double left_radians = 0;   ///< Negative, if the axis is in the picture.
    double right_radians = 0;  ///< Above `left_radians`.
    double up_radians = 0;     ///< Above `down_radians`.
    double down_radians = 0;   ///< Negative, if the axis is in the picture.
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
    /// Of a perspective camera, in place of `vertical_fov_radians`. It fills a picture of any shape, whose pixels then
    /// need not be square.
    std::optional<FieldOfView> field_of_view;

    /// Moves the camera to `eye` and turns it toward `target`, keeping `up` upward in the picture. Looking straight
    /// down, -Z is at the top. Throws if the two points are the same or `up` is zero.
    Camera& look_at(const Vec3& eye, const Vec3& target, const Vec3& up = {0, 1, 0});

    /// The unit vector along which the camera looks.
    Vec3 forward() const;
};

/// The left and the right eye of a head: copies of it, `eye_distance` metres apart along its own X. Each gets its field
/// of view, if that is given.
std::array<Camera, 2> stereo_cameras(const Camera& head, double eye_distance,
                                     const std::optional<FieldOfView>& left = {},
                                     const std::optional<FieldOfView>& right = {});

/// A rectangle in the world. Before its rotation it faces +Z, with +Y up.
struct Rectangle {
    Vec3 center;          ///< In the world.
    Quaternion rotation;  ///< Of length 1.
    double width = 1;     ///< In metres.
    double height = 1;    ///< In metres.
};

/// What an eye sees through a window: a camera whose picture is just the rectangle, and whose near plane lies just
/// beyond it. Nothing unless the eye is in front of it.
std::optional<Camera> window_camera(const Vec3& eye, const Rectangle& window);

/// What an eye sees in a mirror: the same, from the eye's reflection. The picture is the mirror as seen from behind, so
/// a material shows it flipped from left to right: with `TextureUse::scale` {-1, 1} and `offset` {1, 0}.
std::optional<Camera> mirror_camera(const Vec3& eye, const Rectangle& mirror);

/// From a camera's own space to Vulkan's clip space: Y is down, and depth runs from 1 at the near plane to 0 at the far
/// one, or at infinity. Throws unless the camera sets its near plane, and if it is orthographic, its far plane.
Matrix clip_from_view(const Camera& camera, Size size);

}  // namespace oriel::inline v1
