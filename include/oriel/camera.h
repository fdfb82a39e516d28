#pragma once

#include <oriel/geometry.h>

#include <cstdint>
#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace oriel::inline v1 {

/// A mask with the bits of all 24 visibility layers: see `Entity::set_visibility_layers`.
constexpr std::uint32_t all_visibility_layers = (1u << 24) - 1;

/// How a camera maps space to its picture.
enum class Projection {
    perspective,   ///< Rays leave one point.
    orthographic,  ///< Rays are parallel.
};

/// The angles from a camera's axis to the edges of its picture, as in OpenXR's XrFovf. Each lies between -pi / 2 and
/// pi / 2, and grows to the right or upward.
struct FieldOfView {
    double left_radians = 0;   ///< The left edge; negative if the axis is in the picture.
    double right_radians = 0;  ///< The right edge; greater than `left_radians`.
    double up_radians = 0;     ///< The top edge; greater than `down_radians`.
    double down_radians = 0;   ///< The bottom edge; negative if the axis is in the picture.
};

/// How a lens maps directions to its picture.
enum class LensModel {
    /// OpenCV's usual model, with its rational and thin-prism terms. It acts on the plane one metre ahead, with Y down.
    pinhole,
    /// OpenCV's fisheye model, which uses `k1` to `k4`. It may reach beyond 180 degrees. Without a `field_of_view`,
    /// `vertical_fov_radians` may be up to 2 pi.
    fisheye,
    /// Longitude across and latitude down, with no coefficients. The focal lengths are in pixels for each radian.
    /// Without a `field_of_view`, the picture shows the whole sphere.
    equirectangular,
};

/// A lens's model, and its coefficients by OpenCV's names. The default is no distortion.
struct Distortion {
    double k1 = 0;  ///< The radial coefficient of r^2, where r is the distance from the axis, or a fisheye's angle.
    double k2 = 0;  ///< The radial coefficient of r^4.
    double p1 = 0;  ///< The first tangential coefficient.
    double p2 = 0;  ///< The second tangential coefficient.
    double k3 = 0;  ///< The radial coefficient of r^6.
    double k4 = 0;  ///< The coefficient of r^2 in the radial factor's denominator. For a fisheye, that of r^8.
    double k5 = 0;  ///< The denominator's coefficient of r^4.
    double k6 = 0;  ///< The denominator's coefficient of r^6.
    double s1 = 0;  ///< The thin-prism coefficient of r^2, across.
    double s2 = 0;  ///< The thin-prism coefficient of r^4, across.
    double s3 = 0;  ///< The thin-prism coefficient of r^2, down.
    double s4 = 0;  ///< The thin-prism coefficient of r^4, down.
    /// With any but `pinhole`, depth is measured along each pixel's ray.
    LensModel model = LensModel::pinhole;

    /// Takes coefficients in OpenCV's order: 4, 5, 8, 12 or 14 for a pinhole, 4 for a fisheye, or none. Throws for
    /// another count, and for a tilted sensor.
    static Distortion from_opencv(LensModel model, std::span<const double> coefficients);

    /// Whether the models and all coefficients are equal.
    bool operator==(const Distortion&) const = default;
};

/// The beams of a lidar, in the space of the camera that carries them. Each is a pixel, row by row.
struct Lidar {
    std::vector<Vec3> directions;  ///< One for each pixel of the view, of any length but 0.
    std::vector<Vec3> origins;     ///< None if all start at the camera, or else one for each beam.

    /// Returns a lidar that spins about +Y, with a row for each elevation. The columns run to the right as in a
    /// panorama, from behind the camera through -Z.
    static Lidar spinning(std::span<const double> elevations_radians, std::uint32_t columns);
};

/// The entries of OpenCV's camera matrix, in pixels. The centre of the top left pixel is (0, 0).
struct Intrinsics {
    double fx = 1;  ///< The horizontal focal length.
    double fy = 1;  ///< The vertical focal length.
    double cx = 0;  ///< The principal point, from the left.
    double cy = 0;  ///< The principal point, from the top.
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
    Projection projection = Projection::perspective;     ///< Chooses between perspective and orthographic.
    double vertical_fov_radians = std::numbers::pi / 4;  ///< For a pinhole camera: above 0 and below pi.
    double height = 2;                                   ///< The height of an orthographic view, in metres.
    std::optional<double> near_plane;                    ///< In metres; if absent, fitted to the scene in each frame.
    std::optional<double> far_plane;                     ///< In metres; if absent, beyond everything.
    /// An asymmetric frustum for a perspective camera, in place of `vertical_fov_radians`. It fills a picture of any
    /// shape, so pixels need not be square.
    std::optional<FieldOfView> field_of_view;
    /// The lens distortion of a perspective camera. A distorted view cannot have picks, a capture or a host's image.
    Distortion distortion;
    /// The width over the height of the frame that the camera was composed for. A narrower picture shows more above and
    /// below, so that it still shows that whole frame. It does not apply to a `field_of_view`.
    std::optional<double> aspect_ratio;
    /// A bit for each visibility layer that the camera shows. What it leaves out still casts shadows and reflections.
    std::uint32_t visibility_mask = all_visibility_layers;
    /// Post materials for this camera's pictures, beside those of the settings: a JSON list as `post.materials` takes.
    std::string post_materials;
    /// Makes the view a scan, whose pixels are traced along these beams from `near_plane` to `far_plane`. It has only
    /// the outputs that `OutputInfo::is_scanned` marks, and its depth is the range. The beams must not be changed.
    std::shared_ptr<const Lidar> lidar;

    /// Sets `field_of_view` from intrinsics for a picture of this size. Throws unless both focal lengths are above 0.
    Camera& set_intrinsics(const Intrinsics& intrinsics, Size size);

    /// Sets the position and rotation from a camera-to-world matrix. Throws unless the matrix is a rigid transform.
    Camera& set_pose(const Matrix& world_from_camera, Convention convention);

    /// Moves the camera to `eye` and turns it toward `target`, keeping `up` upward in the picture. Looking straight
    /// down, -Z is at the top. Throws if the two points are the same or `up` is zero.
    Camera& look_at(const Vec3& eye, const Vec3& target, const Vec3& up = {0, 1, 0});

    /// Returns a camera with the same view in a picture of this size, and with `aspect_ratio` folded into its field of
    /// view or its height.
    Camera fitted_to(Size size) const;

    /// The unit vector along which the camera looks.
    Vec3 forward() const;
};

/// Returns the cameras of the left and right eye: copies of `head`, `eye_distance` metres apart along its X axis.
/// `left` and `right`, if given, become their fields of view.
std::array<Camera, 2> stereo_cameras(const Camera& head, double eye_distance,
                                     const std::optional<FieldOfView>& left = {},
                                     const std::optional<FieldOfView>& right = {});

/// A rectangle in the world. Before its rotation it faces +Z, with +Y up.
struct Rectangle {
    Vec3 center;          ///< The centre, in world space.
    Quaternion rotation;  ///< A unit quaternion.
    double width = 1;     ///< The extent along the rectangle's X axis, in metres.
    double height = 1;    ///< The extent along the rectangle's Y axis, in metres.
};

/// Returns the camera that shows what an eye sees through a window. Its picture is exactly the rectangle, and its near
/// plane lies just beyond the rectangle. Returns nothing unless the eye is in front of the window.
std::optional<Camera> window_camera(const Vec3& eye, const Rectangle& window);

/// Returns the camera that shows what an eye sees in a mirror, which is `window_camera` from the eye's reflection. The
/// picture shows the mirror from behind, so a material must flip it from left to right, with a
/// `TextureUse::scale` of {-1, 1} and an `offset` of {1, 0}.
std::optional<Camera> mirror_camera(const Vec3& eye, const Rectangle& mirror);

/// Returns the projection matrix from a camera's own space to Vulkan's clip space. Y is down, and depth runs from 1 at
/// the near plane to 0 at the far plane or at infinity. Throws unless the camera sets its near plane, and an
/// orthographic camera its far plane too.
Matrix clip_from_view(const Camera& camera, Size size);

}  // namespace oriel::inline v1
