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

/// How a lens bends a picture, in OpenCV's model: the coefficients act on the plane one metre ahead, with Y down.
struct Distortion {
    double k1 = 0;  ///< Radial, of the square of the distance from the axis.
    double k2 = 0;  ///< Of its fourth power.
    double p1 = 0;  ///< Tangential.
    double p2 = 0;  ///< Likewise.
    double k3 = 0;  ///< Radial, of the sixth power.

    /// Whether all coefficients are equal.
    bool operator==(const Distortion&) const = default;
};

/// The entries of OpenCV's camera matrix, in pixels. The centre of the top left pixel is (0, 0).
struct Intrinsics {
    double fx = 1;  ///< The focal length, across.
    double fy = 1;  ///< And down.
    double cx = 0;  ///< Where the axis meets the picture, from the left.
    double cy = 0;  ///< And from the top.
};

/// Which way a camera's own axes point.
enum class Convention {
    opencv,  ///< X right, Y down and Z ahead.
    opengl,  ///< X right, Y up and Z back, as elsewhere in Oriel.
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
    /// Of a perspective camera. A view with any has no picks, capture or host's image.
    Distortion distortion;
    /// The width over the height of the frame that the camera was composed for. A narrower picture shows more above and
    /// below, so that it still shows that whole frame. It does not apply to a `field_of_view`.
    std::optional<double> aspect_ratio;

    /// Gives it the field of view that these have in a picture of this size. Throws unless both lengths are above 0.
    Camera& set_intrinsics(const Intrinsics& intrinsics, Size size);

    /// Places it by the matrix from its own space to the world's. Throws unless that only turns and moves.
    Camera& set_pose(const Matrix& world_from_camera, Convention convention);

    /// Moves the camera to `eye` and turns it toward `target`, keeping `up` upward in the picture. Looking straight
    /// down, -Z is at the top. Throws if the two points are the same or `up` is zero.
    Camera& look_at(const Vec3& eye, const Vec3& target, const Vec3& up = {0, 1, 0});

    /// The same view in a picture of this size, with `aspect_ratio` folded into the field of view or the height.
    Camera fitted_to(Size size) const;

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
