// The closed forms of the lens models. render/output/lens_model.glsl has the same for shaders.
#pragma once

#include <oriel/camera.h>

#include <optional>

#include "proxy/lens_data.h"

namespace oriel {

/// Throws if a coefficient is not finite, or is none of its model's.
LensShape shape_of(const Distortion& distortion);

/// A point of the plane one metre ahead, after a pinhole's distortion.
struct DistortedPoint {
    dvec2 point;
    glm::dmat2 slope;
};

DistortedPoint distort(const LensShape& lens, const dvec2& point);

/// How fast a fisheye's radius grows with the angle from its axis.
double fisheye_slope(const LensShape& lens, double angle);
/// The distance from the principal point, in focal lengths, at which a fisheye shows an angle from its axis.
double fisheye_radius(const LensShape& lens, double angle);

/// The direction that a picture shows at some focal lengths from its principal point. A pinhole's has a Z of 1. There
/// is none outside a fisheye's image circle, or where a pinhole's distortion has folded over.
std::optional<dvec3> ray_through(const LensShape& lens, const dvec2& point);

}  // namespace oriel
