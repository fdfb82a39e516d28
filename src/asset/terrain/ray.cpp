// The triangles' edges lie on three families of parallel lines. Between two crossings of them, the ray's clearance is
// linear.
#include "asset/terrain/ray.h"

#include <cmath>

namespace oriel {
namespace {

/// Where the ray is within the terrain's box; the first is above the second if it never is.
dvec2 span_in_box(const TerrainData& terrain, const dvec3& origin, const dvec3& direction, double length) {
    const dvec3 low(-terrain.size.x / 2, terrain.height_range.x - 1.0, -terrain.size.y / 2);
    const dvec3 high(terrain.size.x / 2, terrain.height_range.y + 1.0, terrain.size.y / 2);
    dvec2 span(0, length);
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < low[axis] || origin[axis] > high[axis]) return {1, 0};
            continue;
        }
        const dvec2 ends = (dvec2(low[axis], high[axis]) - origin[axis]) / direction[axis];
        span = {std::max(span.x, std::min(ends.x, ends.y)), std::min(span.y, std::max(ends.x, ends.y))};
    }
    return span;
}

dvec3 face_normal(const TerrainData& terrain, const dvec2& place) {
    const ivec2 corner = glm::clamp(ivec2(place), ivec2(0), terrain.heights.size() - 2);
    const bool is_above = place.x - corner.x >= place.y - corner.y;
    const double beside = terrain.heights.at(corner + (is_above ? ivec2(1, 0) : ivec2(0, 1)));
    const dvec2 rises(beside - terrain.heights.at(corner), terrain.heights.at(corner + 1) - beside);
    const dvec2 slope = (is_above ? rises : dvec2(rises.y, rises.x)) / terrain.spacing();
    return glm::normalize(dvec3(-slope.x, 1, -slope.y));
}

}  // namespace

std::optional<TerrainHit> cast_at_terrain(const TerrainData& terrain, const dvec3& origin, const dvec3& direction,
                                          double length) {
    const dvec2 span = span_in_box(terrain, origin, direction, length);
    if (!(span.x <= span.y)) return std::nullopt;
    const dvec3 start = origin + direction * span.x;
    const dvec2 place = (dvec2(start.x, start.z) + terrain.size / 2.0) / terrain.spacing();
    const dvec2 pace = dvec2(direction.x, direction.z) / terrain.spacing();
    const dvec3 lines(place, place.x - place.y);
    const dvec3 rates(pace, pace.x - pace.y);
    dvec3 crossings(std::numeric_limits<double>::infinity());
    for (int family = 0; family < 3; ++family) {
        const double next = rates[family] > 0 ? std::ceil(lines[family]) : std::floor(lines[family]);
        if (rates[family] != 0) crossings[family] = (next - lines[family]) / rates[family];
    }
    const auto clearance = [&](double along) {
        const dvec3 point = start + direction * along;
        return point.y - terrain.height_at({point.x, point.z});
    };
    for (double from = 0, before = clearance(0); from < span.y - span.x;) {
        const int family = crossings.x <= std::min(crossings.y, crossings.z) ? 0 : crossings.y <= crossings.z ? 1 : 2;
        const double to = std::min(crossings[family], span.y - span.x);
        const double after = clearance(to);
        if (before * after <= 0 && before != after) {
            const dvec3 normal = face_normal(terrain, place + pace * ((from + to) / 2));
            return TerrainHit{span.x + std::lerp(from, to, before / (before - after)),
                              before > after ? normal : -normal};
        }
        crossings[family] += 1 / std::abs(rates[family]);
        from = to;
        before = after;
    }
    return std::nullopt;
}

}  // namespace oriel
