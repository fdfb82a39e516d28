#include <cmath>

#include "base/error.h"
#include "engine/internals.h"
#include "scene/framing.h"
#include "scene/transform.h"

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

Quaternion to_quaternion(const dmat3& rotation) {
    const dvec4 parts = scene::quaternion_of(rotation);
    return {parts.x, parts.y, parts.z, parts.w};
}

}  // namespace

Camera& Camera::look_at(const Vec3& eye, const Vec3& target, const Vec3& up) {
    const dvec3 toward = checked(target, "target") - checked(eye, "eye");
    if (glm::length(toward) == 0) fail("the camera's eye and target are the same point; move one of them");
    if (glm::length(checked(up, "up vector")) == 0) fail("the camera's up vector is zero");
    position = eye;
    rotation = to_quaternion(scene::rotation_toward(toward, to_vector(up)));
    return *this;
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
    return camera;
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

ViewProxy make_view_proxy(const Camera& camera, Size size, const Box& bounds) {
    check_size(size);
    Lens lens{.orthographic = camera.projection == Projection::orthographic, .near = 0};
    if (lens.orthographic) {
        lens.height = checked_length(camera.height, "height");
    } else {
        check_field_of_view(camera.vertical_fov_radians);
        lens.vertical_fov_radians = camera.vertical_fov_radians;
    }
    if (camera.near_plane) lens.near = checked_length(*camera.near_plane, "near plane");
    if (camera.far_plane) lens.far = checked_length(*camera.far_plane, "far plane");
    if (lens.far <= lens.near)
        fail("the camera's far plane, {}, must be beyond its near plane, {}", lens.far, lens.near);

    const dvec3 eye = checked(camera.position, "position");
    const dmat3 world_from_view = checked(camera.rotation);
    return {.size = {size.width, size.height},
            .eye = eye,
            .world_from_view = world_from_view,
            .lens = scene::fit_clip_planes(lens, bounds, eye, world_from_view)};
}

}  // namespace oriel::inline v1
