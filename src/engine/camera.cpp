#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/field_io.h"
#include "engine/internals.h"
#include "proxy/lens_model.h"
#include "scene/query/framing.h"
#include "scene/world/transform.h"

namespace oriel::inline v1 {
namespace {

static_assert(Size::max_side == max_view_size);

dvec3 checked(const Vec3& vector, std::string_view name) {
    const dvec3 result = to_vector(vector);
    if (!std::isfinite(float(glm::length(result)))) {
        fail("the camera's {} is ({}, {}, {}), but must be finite", name, vector.x, vector.y, vector.z);
    }
    return result;
}

double checked_length(double metres, std::string_view name) {
    if (!(metres > 0 && std::isnormal(float(metres)))) {
        fail("the camera's {} is {}, but must be finite and above 0", name, metres);
    }
    return metres;
}

dmat3 checked(const Quaternion& rotation) {
    const std::optional<dmat3> matrix = scene::rotation_of({rotation.x, rotation.y, rotation.z, rotation.w});
    if (!matrix) fail("the camera's rotation must be a quaternion of length 1");
    return *matrix;
}

dvec4 checked_edges(const FieldOfView& field) {
    const dvec4 angles(field.left_radians, field.right_radians, field.down_radians, field.up_radians);
    constexpr double limit = std::numbers::pi / 2;
    if (!(-limit < angles.x && angles.x < angles.y && angles.y < limit) ||
        !(-limit < angles.z && angles.z < angles.w && angles.w < limit)) {
        fail(
            "the camera's field of view runs from {} to {} across and from {} to {} upward, but each pair must rise, "
            "between -pi / 2 and pi / 2",
            angles.x, angles.y, angles.z, angles.w);
    }
    return {std::tan(angles.x), std::tan(angles.y), std::tan(angles.z), std::tan(angles.w)};
}

/// The edges of a perspective camera, as in ViewProxy, unless its vertical field of view gives them as a pinhole's.
std::optional<dvec4> own_edges(const Camera& camera, Size size) {
    constexpr double pi = std::numbers::pi;
    const auto around_axis = [&](double top) {
        return dvec4(-1, 1, -1, 1) * top * dvec4(dvec2(double(size.width) / size.height), 1, 1);
    };
    // A lidar has the terrain and the scatter that a camera with so many pixels a radian would have.
    constexpr double lidar_focal_length = 1000;
    if (camera.lidar) return around_axis(size.height / lidar_focal_length / 2);
    if (camera.field_of_view) return checked_edges(*camera.field_of_view);
    if (camera.distortion.model == LensModel::pinhole) return std::nullopt;
    if (camera.distortion.model == LensModel::equirectangular) return dvec4(-pi, pi, -pi / 2, pi / 2);
    const LensShape fisheye = shape_of(camera.distortion);
    const double angle = camera.vertical_fov_radians / 2;
    if (!(angle > 0 && float(angle) <= fisheye.widest_angle)) {
        fail("the camera's field of view is {} radians, but its fisheye lens sees from 0 to {}", 2 * angle,
             2 * fisheye.widest_angle);
    }
    return around_axis(fisheye_radius(fisheye, angle));
}

/// `eye` is in the space of the rectangle, which is turned by `axes`.
std::optional<Camera> camera_through(const dvec3& eye, const Rectangle& rectangle, const dmat3& axes) {
    const dvec2 half = dvec2(checked_length(rectangle.width, "rectangle's width"),
                             checked_length(rectangle.height, "rectangle's height")) /
                       2.0;
    // Any closer, and the angles could not be told from right ones.
    if (!(eye.z > 1e-6 * (glm::length(eye) + half.x + half.y))) return std::nullopt;
    // The rectangle's own surface must not be drawn, whichever way it faces.
    const double beyond = eye.z + 1e-5 * (glm::length(eye) + half.x + half.y);
    return Camera{.position = to_public(to_vector(rectangle.center) + axes * eye),
                  .rotation = to_quaternion(axes),
                  .near_plane = beyond,
                  .field_of_view = FieldOfView{.left_radians = std::atan2(-half.x - eye.x, eye.z),
                                               .right_radians = std::atan2(half.x - eye.x, eye.z),
                                               .up_radians = std::atan2(half.y - eye.y, eye.z),
                                               .down_radians = std::atan2(-half.y - eye.y, eye.z)}};
}

dvec3 eye_in_space_of(const Rectangle& rectangle, const Vec3& eye) {
    return (checked(eye, "eye") - checked(rectangle.center, "rectangle's centre")) * checked(rectangle.rotation);
}

}  // namespace

std::array<Camera, 2> stereo_cameras(const Camera& head, double eye_distance, const std::optional<FieldOfView>& left,
                                     const std::optional<FieldOfView>& right) {
    const dvec3 to_right = checked(head.rotation)[0] * checked_length(eye_distance, "eye distance") / 2.0;
    std::array eyes{head, head};
    eyes[0].position = to_public(to_vector(head.position) - to_right);
    eyes[1].position = to_public(to_vector(head.position) + to_right);
    if (left) eyes[0].field_of_view = left;
    if (right) eyes[1].field_of_view = right;
    return eyes;
}

std::optional<Camera> window_camera(const Vec3& eye, const Rectangle& window) {
    return camera_through(eye_in_space_of(window, eye), window, checked(window.rotation));
}

std::optional<Camera> mirror_camera(const Vec3& eye, const Rectangle& mirror) {
    const dmat3 front = checked(mirror.rotation);
    const dmat3 back(-front[0], front[1], -front[2]);
    return camera_through(eye_in_space_of(mirror, eye) * dvec3(-1, 1, 1), mirror, back);
}

Matrix clip_from_view(const Camera& camera, Size size) {
    const bool flat = camera.projection == Projection::orthographic;
    if (!camera.near_plane || (flat && !camera.far_plane)) {
        fail("a matrix needs the camera's near plane, and if it is orthographic, its far plane");
    }
    const ViewProxy view = make_view_proxy(camera, size);
    const dvec4 edges = edges_of(view);
    const dvec2 span(edges.y - edges.x, edges.w - edges.z);
    const double near = view.lens.near;
    const double far = view.lens.far;
    Matrix matrix{};
    matrix[0] = 2 / span.x;
    matrix[5] = -2 / span.y;
    matrix[8] = (edges.x + edges.y) / span.x;
    matrix[9] = -(edges.z + edges.w) / span.y;
    matrix[10] = (flat ? 1 : near) / (far - near);
    matrix[14] = flat ? far / (far - near) : near * (1 + matrix[10]);
    matrix[flat ? 15 : 11] = flat ? 1 : -1;
    return matrix;
}

Camera& Camera::look_at(const Vec3& eye, const Vec3& target, const Vec3& up) {
    const dvec3 toward = checked(target, "target") - checked(eye, "eye");
    if (glm::length(toward) == 0) fail("the camera's eye and target are the same point; move one of them");
    if (glm::length(checked(up, "up vector")) == 0) fail("the camera's up vector is zero");
    position = eye;
    rotation = to_quaternion(scene::rotation_toward(toward, to_vector(up)));
    return *this;
}

Camera& Camera::set_intrinsics(const Intrinsics& intrinsics, Size size) {
    check_size(size);
    const double across = checked_length(intrinsics.fx, "fx");
    const double down = checked_length(intrinsics.fy, "fy");
    const dvec2 axis = dvec2(checked({intrinsics.cx, intrinsics.cy, 0}, "principal point")) + 0.5;
    projection = Projection::perspective;
    field_of_view = {.left_radians = std::atan(-axis.x / across),
                     .right_radians = std::atan((size.width - axis.x) / across),
                     .up_radians = std::atan(axis.y / down),
                     .down_radians = std::atan((axis.y - size.height) / down)};
    return *this;
}

Camera& Camera::set_pose(const Matrix& world_from_camera, Convention convention) {
    constexpr double tolerance = 1e-3;  // a pose may have been printed with four decimals
    const Matrix& m = world_from_camera;
    const double sign = convention == Convention::opencv ? -1 : 1;
    dmat3 axes(dvec3(m[0], m[1], m[2]), sign * dvec3(m[4], m[5], m[6]), sign * dvec3(m[8], m[9], m[10]));
    if (!std::ranges::all_of(m, [](double number) { return std::isfinite(number); }))
        fail("the camera's pose is not finite");
    if (glm::distance(dvec4(m[3], m[7], m[11], m[15]), dvec4(0, 0, 0, 1)) > tolerance) {
        fail("the last row of the camera's pose is not 0, 0, 0, 1; is it transposed?");
    }
    const dmat3 error = glm::transpose(axes) * axes - dmat3(1);
    if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) > tolerance ||
        glm::determinant(axes) < 0) {
        fail("the camera's pose scales, shears or mirrors, but must only turn and move");
    }
    axes -= axes * error * 0.5;  // toward the nearest rotation
    position = {m[12], m[13], m[14]};
    rotation = to_quaternion(axes);
    return *this;
}

Camera Camera::fitted_to(Size size) const {
    Camera fitted = *this;
    fitted.aspect_ratio.reset();
    if (!aspect_ratio || field_of_view || distortion.model != LensModel::pinhole) return fitted;
    check_size(size);
    const double growth = checked_length(*aspect_ratio, "aspect ratio") * size.height / size.width;
    // A file holds a ratio such as 16:9 only to a few digits.
    if (growth <= 1.001) return fitted;
    if (projection == Projection::orthographic) {
        fitted.height *= growth;
    } else {
        check_field_of_view(vertical_fov_radians);
        fitted.vertical_fov_radians = 2 * std::atan(std::tan(vertical_fov_radians / 2) * growth);
    }
    return fitted;
}

Vec3 Camera::forward() const {
    return to_public(-checked(rotation)[2]);
}

Camera to_public(const scene::PlacedCamera& placed) {
    const Lens& lens = placed.lens;
    Camera camera{.position = to_public(placed.eye),
                  .rotation = to_quaternion(placed.world_from_view),
                  .projection = lens.orthographic ? Projection::orthographic : Projection::perspective,
                  .vertical_fov_radians = lens.vertical_fov_radians,
                  .height = lens.height};
    if (lens.near > 0) camera.near_plane = lens.near;
    if (std::isfinite(lens.far)) camera.far_plane = lens.far;
    if (lens.aspect_ratio > 0) camera.aspect_ratio = lens.aspect_ratio;
    if (!placed.component) return camera;
    camera.visibility_mask = placed.component->visibility_mask;
    const PostSettings post{.materials = placed.component->post_materials};
    if (!post.materials.empty()) camera.post_materials = get_field(table_of<PostSettings>(), &post, "materials");
    return camera;
}

std::vector<PostMaterialEntry> post_materials_of(const Camera& camera) {
    PostSettings post;
    if (camera.post_materials.empty()) return {};
    referred_from("the camera's post_materials",
                  [&] { set_field(table_of<PostSettings>(), &post, "materials", camera.post_materials); });
    return std::move(post.materials);
}

void check_size(Size size) {
    if (size.width == 0 || size.height == 0 || size.width > Size::max_side || size.height > Size::max_side) {
        fail("the size is {}x{}, but each side must be from 1 to {} pixels", size.width, size.height, Size::max_side);
    }
}

void check_field_of_view(double radians) {
    if (!(radians > 0 && radians < std::numbers::pi)) {
        fail("the camera's field of view is {} radians, but must be above 0 and below pi", radians);
    }
}

ViewProxy make_view_proxy(const Camera& given, Size size) {
    check_size(size);
    const Camera camera = given.fitted_to(size);
    Lens lens{.orthographic = camera.projection == Projection::orthographic, .near = 0};
    const std::optional<dvec4> edges = own_edges(camera, size);
    // A lidar's near plane is its least range, which is not to be fitted along one axis.
    constexpr double least_range = 1e-6;
    if (camera.lidar) lens.near = least_range;
    if (lens.orthographic) {
        lens.height = checked_length(camera.height, "height");
        if (edges) fail("an orthographic camera cannot have a field of view, a wide lens or a lidar");
    } else if (!edges) {
        check_field_of_view(camera.vertical_fov_radians);
        lens.vertical_fov_radians = camera.vertical_fov_radians;
    }
    if (camera.near_plane) lens.near = checked_length(*camera.near_plane, "near plane");
    if (camera.far_plane) lens.far = checked_length(*camera.far_plane, "far plane");
    if (lens.far <= lens.near)
        fail("the camera's far plane, {}, must be beyond its near plane, {}", lens.far, lens.near);

    return {.size = {size.width, size.height},
            .eye = checked(camera.position, "position"),
            .world_from_view = checked(camera.rotation),
            .lens = lens,
            .edges = edges,
            .visibility_mask = camera.visibility_mask};
}

void fit_to_bounds(ViewProxy& view, const Box& bounds) {
    view.lens = scene::fit_clip_planes(view.lens, bounds, view.eye, view.world_from_view);
    view.world_bounds = bounds;
}

}  // namespace oriel::inline v1
