// A spline as a line of straight segments in the world. It is a centripetal Catmull-Rom spline (Yuksel, Schaefer and
// Keyser 2011, "Parameterization and applications of Catmull-Rom curves"), whose heights never overshoot (Fritsch and
// Carlson 1980, "Monotone piecewise cubic interpolation"), so that a river does not run uphill.
#pragma once

#include <span>
#include <vector>

#include "asset/terrain/terrain.h"
#include "proxy/components/spline.h"

namespace oriel {

struct CurveVertex {
    dvec3 position{0};
    double half_width = 0;
};

/// How a point of the XZ plane lies to a curve.
struct CurveSample {
    double outside = infinity;  // its distance beyond the strip's edge; negative on the strip
    double half_width = 0;
    double height = 0;
};

class Curve {
public:
    /// A spline with fewer than two distinct points, as seen from above, has no vertices.
    Curve(const SplineComponent& spline, const dmat4& world_from_entity);

    /// Segment i runs from vertex i to the next. A closed curve ends with its first vertex.
    const std::vector<CurveVertex>& vertices() const { return vertices_; }
    uint segment_count() const { return vertices_.empty() ? 0 : uint(vertices_.size() - 1); }
    /// An area around the strips of some consecutive segments, and `reach` beyond.
    Area area_of(uint first, uint count, double reach) const;

    /// The segments that `sample` needs for the points of an area, as far as those lie within `reach` of the strip.
    std::vector<uint> segments_near(const Area& area, double reach) const;
    /// The same, chosen from those of a larger area.
    std::vector<uint> segments_near(const Area& area, double reach, std::span<const uint> among) const;

    /// Measures from the nearest of the segments. Off the strip, the height blends in others that are nearly as near,
    /// so that it does not jump between the legs of a bend.
    CurveSample sample(std::span<const uint> segments, const dvec2& point) const;

private:
    CurveSample sample_segment(uint segment, const dvec2& point) const;

    std::vector<CurveVertex> vertices_;
};

/// True if a spline's Curve has any segments. This does not tessellate it.
bool has_segments(const SplineComponent& spline, const dmat4& world_from_entity);

}  // namespace oriel
