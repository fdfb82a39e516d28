#include "proxy/curve.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oriel {
namespace {

/// A segment counts toward a height if it is further than the nearest by less than this share.
constexpr double blending_share = 0.25;

dvec2 from_above(const dvec3& point) {
    return {point.x, point.z};
}

std::vector<CurveVertex> distinct_points(const SplineComponent& spline, const dmat4& world_from_entity) {
    constexpr double least_metres = 1e-6;
    const double scale = (glm::length(world_from_entity[0]) + glm::length(world_from_entity[2])) / 2;
    const auto coincide = [](const CurveVertex& a, const CurveVertex& b) {
        return glm::distance(from_above(a.position), from_above(b.position)) < least_metres;
    };
    std::vector<CurveVertex> points;
    for (const SplinePoint& point : spline.points) {
        const CurveVertex vertex{world_from_entity * dvec4(point.position, 1),
                                 point.width.value_or(spline.width) * scale / 2};
        if (points.empty() || !coincide(points.back(), vertex)) points.push_back(vertex);
    }
    if (spline.closed && points.size() > 1 && coincide(points.front(), points.back())) points.pop_back();
    return points;
}

double knot_interval(const dvec3& from, const dvec3& to) {
    return std::sqrt(glm::distance(from_above(from), from_above(to)));
}

/// The derivative at a point by the knots' parameter.
dvec3 velocity_at(const dvec3& before, const dvec3& point, const dvec3& after) {
    const double early = knot_interval(before, point);
    const double late = knot_interval(point, after);
    const dvec3 arriving = (point - before) / early;
    const dvec3 leaving = (after - point) / late;
    dvec3 velocity = (arriving * late + leaving * early) / (early + late);
    const double steepest = arriving.y * leaving.y > 0 ? 3 * std::min(std::abs(arriving.y), std::abs(leaving.y)) : 0;
    velocity.y = std::clamp(velocity.y, -steepest, steepest);
    return velocity;
}

/// Appends the vertices of a Hermite span, without its last. They stray from it by about a hundredth of its width.
void add_span(const CurveVertex& from, const dvec3& leaving, const CurveVertex& to, const dvec3& arriving,
              std::vector<CurveVertex>& vertices) {
    constexpr double most_segments = 32;
    const dvec3 chord = to.position - from.position;
    const double bulge = std::max(glm::distance(leaving, chord), glm::distance(arriving, chord)) +
                         std::abs(to.half_width - from.half_width);
    const auto count = int(std::clamp(std::ceil(std::sqrt(bulge / (0.02 * std::min(from.half_width, to.half_width)))),
                                      1.0, most_segments));
    for (int index = 0; index < count; ++index) {
        const double t = double(index) / count;
        const double eased = t * t * (3 - 2 * t);
        vertices.push_back({from.position + chord * eased + (leaving * (1 - t) - arriving * t) * (t * (1 - t)),
                            std::lerp(from.half_width, to.half_width, eased)});
    }
}

}  // namespace

bool has_segments(const SplineComponent& spline, const dmat4& world_from_entity) {
    return distinct_points(spline, world_from_entity).size() >= 2;
}

Curve::Curve(const SplineComponent& spline, const dmat4& world_from_entity) {
    const std::vector<CurveVertex> points = distinct_points(spline, world_from_entity);
    const auto count = std::ssize(points);
    if (count < 2) return;
    const bool closed = spline.closed && count > 2;
    // An open curve runs straight on beyond its ends.
    const auto position = [&](std::ptrdiff_t index) {
        if (closed || (index >= 0 && index < count)) return points[(index + count) % count].position;
        return index < 0 ? 2.0 * points[0].position - points[1].position
                         : 2.0 * points[count - 1].position - points[count - 2].position;
    };
    const auto velocity = [&](std::ptrdiff_t index) {
        return velocity_at(position(index - 1), position(index), position(index + 1));
    };
    for (std::ptrdiff_t span = 0; span < (closed ? count : count - 1); ++span) {
        const double interval = knot_interval(position(span), position(span + 1));
        add_span(points[span], velocity(span) * interval, points[(span + 1) % count], velocity(span + 1) * interval,
                 vertices_);
    }
    vertices_.push_back(closed ? points.front() : points.back());
}

Area Curve::area_of(uint first, uint count, double reach) const {
    Area area{dvec2(infinity), dvec2(-infinity)};
    for (std::size_t index = first; index < std::min(std::size_t{first} + count + 1, vertices_.size()); ++index) {
        const double radius = vertices_[index].half_width + std::max(reach, 0.0);
        area = {glm::min(area.min, from_above(vertices_[index].position) - radius),
                glm::max(area.max, from_above(vertices_[index].position) + radius)};
    }
    return area;
}

std::vector<uint> Curve::segments_near(const Area& area, double reach) const {
    std::vector<uint> all(segment_count());
    std::iota(all.begin(), all.end(), 0u);
    return segments_near(area, reach, all);
}

std::vector<uint> Curve::segments_near(const Area& area, double reach, std::span<const uint> among) const {
    const dvec2 center = (area.min + area.max) / 2.0;
    const double radius = glm::distance(area.min, area.max) / 2;
    // Within the area, a segment's `outside` differs from that at the centre by no more than its slack.
    std::vector<dvec2> ranges;
    double nearest = reach;
    for (const uint segment : among) {
        const double slack = radius + std::abs(vertices_[segment + 1].half_width - vertices_[segment].half_width);
        nearest =
            std::min(nearest, ranges.emplace_back(sample_segment(segment, center).outside + dvec2(-slack, slack)).y);
    }
    std::vector<uint> near;
    for (std::size_t i = 0; i < among.size(); ++i) {
        if (ranges[i].x <= nearest + blending_share * std::max(nearest, 0.0)) near.push_back(among[i]);
    }
    return near;
}

CurveSample Curve::sample_segment(uint segment, const dvec2& point) const {
    const CurveVertex& from = vertices_[segment];
    const CurveVertex& to = vertices_[segment + 1];
    const dvec2 along = from_above(to.position - from.position);
    const dvec2 offset = point - from_above(from.position);
    const double share = std::clamp(glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-30), 0.0, 1.0);
    const double half_width = glm::mix(from.half_width, to.half_width, share);
    return {glm::length(offset - along * share) - half_width, half_width,
            glm::mix(from.position.y, to.position.y, share)};
}

CurveSample Curve::sample(std::span<const uint> segments, const dvec2& point) const {
    thread_local std::vector<CurveSample> samples;
    samples.clear();
    for (const uint segment : segments) samples.push_back(sample_segment(segment, point));
    if (samples.empty()) return {};
    CurveSample nearest = std::ranges::min(samples, {}, &CurveSample::outside);
    if (nearest.outside <= 0) return nearest;
    double rise = 0;
    double total = 0;
    for (const CurveSample& other : samples) {
        const double closeness =
            std::max(1 - (other.outside - nearest.outside) / (blending_share * nearest.outside), 0.0);
        rise += closeness * closeness * (other.height - nearest.height);
        total += closeness * closeness;
    }
    nearest.height += rise / total;
    return nearest;
}

}  // namespace oriel
