#include "proxy/distortion.h"

#include <algorithm>
#include <numbers>

#include "base/error.h"
#include "proxy/lens_model.h"

namespace oriel {
namespace {

/// The largest ratio of a single pinhole picture's area to the distorted one's.
constexpr double max_area_ratio = 16;
/// Six faces of this side fit in one atlas.
constexpr uint max_face_size = max_view_size / 3;
/// The margin around a pinhole picture, for the filter and for the rim between the points that are tried.
constexpr double margin_pixels = 3;
constexpr int rim_steps = 32;
constexpr int spoke_steps = 8;
/// The cosine of the angle from the axis beyond which a cube has fewer pixels than a single picture.
constexpr double cube_cosine = 0.5;

/// A rectangle on the plane one metre ahead, with Y down.
struct Window {
    dvec2 least{std::numeric_limits<double>::infinity()};
    dvec2 most{-std::numeric_limits<double>::infinity()};

    void add(const dvec2& point) {
        least = glm::min(least, point);
        most = glm::max(most, point);
    }
};

Window window_of(const LensDistortion& lens) {
    return {{lens.edges.x, -lens.edges.w}, {lens.edges.y, -lens.edges.z}};
}

dvec2 focal_lengths_of(const LensDistortion& lens) {
    const Window picture = window_of(lens);
    return dvec2(lens.size) / (picture.most - picture.least);
}

/// Has the pinhole pictures show a window, with these focal lengths.
void frame_source(LensDistortion& lens, const Window& window, const dvec2& focal) {
    const dvec2 inner = glm::ceil((window.most - window.least) * focal);
    const dvec2 size = inner + 2 * margin_pixels;
    const bool is_single = lens.face_count() == 1;
    const uint max_side = is_single ? max_view_size : max_face_size;
    if (!(std::max(size.x, size.y) <= max_side))
        fail("the camera's lens needs a pinhole picture of {}x{}, over {} a side", size.x, size.y, max_side);
    if (is_single && inner.x * inner.y > max_area_ratio * lens.size.x * lens.size.y) {
        fail("the camera's distortion needs a pinhole picture of {}x{}, over {} times its own", size.x, size.y,
             max_area_ratio);
    }
    const dvec2 least = window.least - margin_pixels / focal;
    const dvec2 most = least + size / focal;
    lens.source_size = size;
    lens.source_edges = {least.x, most.x, -most.y, -least.y};
}

/// The point of the plane one metre ahead that a pinhole shows at a point of its picture. Beyond a fold, it is the last
/// that is shown on the way there.
dvec2 last_point_toward(const LensShape& lens, const dvec2& shown) {
    if (const std::optional<dvec3> ray = ray_through(lens, shown)) return *ray;
    dvec2 last(0);
    double share = 0;
    for (int halvings = 1; halvings <= 24; ++halvings) {
        const double further = share + std::ldexp(1.0, -halvings);
        if (const std::optional<dvec3> ray = ray_through(lens, shown * further))
            std::tie(share, last) = std::pair(further, dvec2(*ray));
    }
    return last;
}

/// The source is nowhere coarser than the distorted picture.
void plan_pinhole(LensDistortion& lens) {
    const auto [low, high] = window_of(lens);
    const dvec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    Window seen;
    dvec2 magnification(1);
    for (int step = 0; step < 4 * rim_steps; ++step) {
        const int side = step / rim_steps;
        const double share = double(step % rim_steps) / rim_steps;
        const dvec2 point = last_point_toward(lens.shape, glm::mix(corners[side], corners[side + 1], share));
        for (int spoke = 1; spoke <= spoke_steps; ++spoke) {
            const glm::dmat2 slope = distort(lens.shape, point * (double(spoke) / spoke_steps)).slope;
            magnification = glm::max(magnification, dvec2(slope[0].x, slope[1].y));
        }
        seen.add(point);
    }
    frame_source(lens, seen, focal_lengths_of(lens) * magnification);
}

/// The unit rays through a grid of a picture's points, and along the rim of a fisheye's image circle.
std::vector<dvec3> rays_across(const LensDistortion& lens) {
    const auto [low, high] = window_of(lens);
    const double rim = 0.9999 * fisheye_radius(lens.shape, lens.shape.widest_angle);
    std::vector<dvec3> rays;
    for (int row = 0; row <= rim_steps; ++row) {
        for (int column = 0; column <= rim_steps; ++column) {
            dvec2 point = glm::mix(low, high, dvec2(column, row) / double(rim_steps));
            if (lens.shape.model == lens_fisheye) point *= std::min(rim / glm::length(point), 1.0);
            rays.push_back(ray_through(lens.shape, point).value_or(dvec3(0, 0, 1)));
        }
    }
    return rays;
}

/// A bit for each face that one of the rays passes through, or so near that a ray between them might.
uint faces_around(std::span<const dvec3> rays) {
    constexpr double tolerance = 0.1;
    uint faces = 0;
    for (const dvec3& ray : rays) {
        const double longest = std::max({std::abs(ray.x), std::abs(ray.y), std::abs(ray.z)});
        for (uint face = 0; face < cube_face_count; ++face)
            faces |= uint(glm::dot(dvec3(camera_from_face(face)[2]), ray) > longest - tolerance) << face;
    }
    return faces;
}

/// The most focal lengths of a fisheye's picture that one radian takes, along a radius or around the axis. Behind the
/// camera the latter grows without bound, and no detail is gained by following it.
double fisheye_magnification(const LensShape& lens, double widest_angle) {
    double most = 1;
    for (int step = 1; step <= rim_steps; ++step) {
        const double angle = std::min(widest_angle, std::numbers::pi / 2) * step / rim_steps;
        most = std::max({most, fisheye_slope(lens, angle), fisheye_radius(lens, angle) / std::sin(angle)});
    }
    return most;
}

void plan_by_angles(LensDistortion& lens) {
    const std::vector<dvec3> rays = rays_across(lens);
    const double least_cosine = std::ranges::min(rays, {}, [](const dvec3& ray) { return ray.z; }).z;
    dvec2 focal = focal_lengths_of(lens);
    if (lens.shape.model == lens_fisheye) focal *= fisheye_magnification(lens.shape, std::acos(least_cosine));
    Window seen;
    if (least_cosine > cube_cosine) {
        for (const dvec3& ray : rays) seen.add(dvec2(ray) / ray.z);
    } else {
        lens.faces = faces_around(rays);
        seen = {dvec2(-1), dvec2(1)};
        focal = dvec2(std::max(focal.x, focal.y));
    }
    frame_source(lens, seen, focal);
}

}  // namespace

LensDistortion plan_distortion(const ViewProxy& view, const LensShape& shape) {
    LensDistortion lens{.shape = shape, .size = view.size, .edges = edges_of(view)};
    shape.model == lens_pinhole ? plan_pinhole(lens) : plan_by_angles(lens);
    return lens;
}

ViewProxy face_view(ViewProxy source, const LensDistortion& distortion, uint number) {
    uint faces = distortion.faces;
    for (uint skipped = 0; skipped < number; ++skipped) faces &= faces - 1;
    const dmat3 flip_y_and_z(1, 0, 0, 0, -1, 0, 0, 0, -1);
    source.world_from_view *= flip_y_and_z * dmat3(camera_from_face(std::countr_zero(faces))) * flip_y_and_z;
    return source;
}

}  // namespace oriel
