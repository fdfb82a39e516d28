#include "proxy/lens_model.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "base/error.h"

namespace oriel {
namespace {

/// Just under, so that its tangent is finite and positive.
constexpr double right_angle = 1.5707;

static_assert(uint(LensModel::pinhole) == lens_pinhole && uint(LensModel::fisheye) == lens_fisheye &&
              uint(LensModel::equirectangular) == lens_equirectangular);

/// A calibrated polynomial often turns back beyond the angles that it was fitted to.
template <class Rises>
float turning_angle(double widest, Rises rises_at) {
    constexpr int steps = 720;
    int step = 1;
    while (step < steps && rises_at(widest * (step + 1) / steps)) ++step;
    return float(widest * step / steps);
}

float widest_pinhole_angle(LensShape lens) {
    lens.tangential = {};
    lens.prism = {};
    return turning_angle(right_angle, [&, last = 0.0](double angle) mutable {
        const double radius = distort(lens, {std::tan(angle), 0}).point.x;
        return radius > std::exchange(last, radius);
    });
}

/// By Newton's method, from the distorted point.
std::optional<dvec3> pinhole_ray(const LensShape& lens, const dvec2& goal) {
    dvec2 point = goal * std::min(0.9 * std::tan(lens.widest_angle) / glm::length(goal), 1.0);
    for (int step = 0; step < 20; ++step) {
        const DistortedPoint found = distort(lens, point);
        if (!(glm::determinant(found.slope) > 0) || std::atan(glm::length(point)) > lens.widest_angle) break;
        if (glm::distance(found.point, goal) < 1e-9) return dvec3(point, 1);
        point -= glm::inverse(found.slope) * (found.point - goal);
    }
    return {};
}

/// By bisection, since the slope may vanish at the rim.
std::optional<dvec3> fisheye_ray(const LensShape& lens, const dvec2& point) {
    const double radius = glm::length(point);
    if (radius > fisheye_radius(lens, lens.widest_angle)) return {};
    double angle = 0;
    for (int halvings = 1; halvings <= 24; ++halvings) {
        const double wider = angle + std::ldexp(double(lens.widest_angle), -halvings);
        if (fisheye_radius(lens, wider) <= radius) angle = wider;
    }
    return dvec3(point * (radius > 0 ? std::sin(angle) / radius : 0), std::cos(angle));
}

}  // namespace

LensShape shape_of(const Distortion& distortion) {
    const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, model] = distortion;
    for (const double coefficient : {k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4}) {
        if (!std::isfinite(float(coefficient))) fail("the camera's distortion must be finite");
    }
    if (model == LensModel::pinhole) {
        LensShape lens{lens_pinhole, 0, {k1, k2, k3, 0}, {k4, k5, k6}, {p1, p2}, {s1, s2, s3, s4}};
        lens.widest_angle = widest_pinhole_angle(lens);
        return lens;
    }
    if (model == LensModel::equirectangular) {
        if (distortion != Distortion{.model = model}) fail("an equirectangular lens has no distortion coefficients");
        return {.model = lens_equirectangular};
    }
    if (distortion != Distortion{.k1 = k1, .k2 = k2, .k3 = k3, .k4 = k4, .model = LensModel::fisheye})
        fail("a fisheye lens has only the coefficients k1, k2, k3 and k4");
    LensShape lens{.model = lens_fisheye, .radial = {k1, k2, k3, k4}};
    lens.widest_angle = turning_angle(std::numbers::pi, [&](double angle) { return fisheye_slope(lens, angle) > 0; });
    return lens;
}

DistortedPoint distort(const LensShape& lens, const dvec2& point) {
    const double square = glm::dot(point, point);
    const dvec3 powers(square, square * square, square * square * square);
    const dvec3 rates(1, 2 * square, 3 * square * square);  // of the powers, by the square
    const double denominator = 1 + glm::dot(dvec3(lens.denominator), powers);
    const double radial = (1 + glm::dot(dvec3(lens.radial), powers)) / denominator;
    const double growth = glm::dot(dvec3(lens.radial) - radial * dvec3(lens.denominator), rates) / denominator;

    const dvec2 skew(lens.tangential.y, lens.tangential.x);
    const dvec2 shift = skew + dvec2(lens.prism.x, lens.prism.z);
    const dvec2 curve = dvec2(lens.prism.y, lens.prism.w) * square;
    const double factor = radial + 2 * glm::dot(skew, point);
    return {point * factor + (shift + curve) * square,
            glm::dmat2(factor) + 2.0 * (glm::outerProduct(point, point * growth + skew) +
                                        glm::outerProduct(shift + 2.0 * curve, point))};
}

double fisheye_slope(const LensShape& lens, double angle) {
    const dvec4 k = dvec4(lens.radial) * dvec4(3, 5, 7, 9);
    const double square = angle * angle;
    return 1 + square * (k.x + square * (k.y + square * (k.z + square * k.w)));
}

double fisheye_radius(const LensShape& lens, double angle) {
    const dvec4 k = lens.radial;
    const double square = angle * angle;
    return angle * (1 + square * (k.x + square * (k.y + square * (k.z + square * k.w))));
}

std::optional<dvec3> ray_through(const LensShape& lens, const dvec2& point) {
    if (lens.model == lens_pinhole) return pinhole_ray(lens, point);
    if (lens.model == lens_fisheye) return fisheye_ray(lens, point);
    return dvec3(std::cos(point.y) * std::sin(point.x), std::sin(point.y), std::cos(point.y) * std::cos(point.x));
}

}  // namespace oriel
