#include "render/water/river.h"

#include <algorithm>

namespace oriel {
namespace {

/// The step from one vertex to another, for each metre of it as seen from above.
dvec3 step_between(const CurveVertex& from, const CurveVertex& to) {
    const dvec3 step = to.position - from.position;
    return step / std::max(std::hypot(step.x, step.z), 1e-12);
}

/// Water in a dug bed reaches in under the banks, at its rounded ends too.
std::vector<CurveVertex> wetted_vertices(const SplineComponent& spline, const Curve& curve) {
    std::vector<CurveVertex> vertices = curve.vertices();
    if (!spline.digs_bed()) return vertices;
    for (CurveVertex& vertex : vertices) vertex.half_width *= 1 + SplineComponent::bank_share;
    if (is_closed(curve)) return vertices;
    const auto beyond = [](const CurveVertex& inner, const CurveVertex& end) {
        return CurveVertex{end.position + step_between(inner, end) * dvec3(end.half_width, 0, end.half_width),
                           end.half_width};
    };
    vertices.push_back(beyond(vertices[vertices.size() - 2], vertices.back()));
    vertices.insert(vertices.begin(), beyond(vertices[1], vertices[0]));
    return vertices;
}

void bound_runs(std::vector<RiverSection>& sections, double depth) {
    constexpr double longest_mitre = 2;  // in half widths
    for (std::size_t first = 0; first + 1 < sections.size(); first += river_run_length) {
        const auto run =
            std::span(sections).subspan(first, std::min<std::size_t>(river_run_length + 1, sections.size() - first));
        Box box;
        for (const RiverSection& section : run) box.add(dvec3(section.center));
        box.min.y -= depth;
        const float widest = std::ranges::max(run, {}, &RiverSection::half_width).half_width;
        sections[first].run = vec4(box.center(), glm::length(box.half_size()) + longest_mitre * widest);
    }
}

}  // namespace

std::vector<RiverSection> river_sections(const SplineComponent& spline, const Curve& curve, const dvec3& center,
                                         double depth) {
    const std::vector<CurveVertex> vertices = wetted_vertices(spline, curve);
    const std::size_t last = vertices.size() - 1;
    std::vector<RiverSection> sections;
    double distance = 0;
    for (std::size_t index = 0; index <= last; ++index) {
        const std::size_t arriving = index > 0 ? index - 1 : is_closed(curve) ? last - 1 : 0;
        const std::size_t leaving = index < last ? index : is_closed(curve) ? 0 : last - 1;
        const dvec3 onward = step_between(vertices[leaving], vertices[leaving + 1]);
        const dvec3 mean = (step_between(vertices[arriving], vertices[arriving + 1]) + onward) / 2.0;
        const dvec2 along =
            std::hypot(mean.x, mean.z) > 1e-6 ? glm::normalize(dvec2(mean.x, mean.z)) : dvec2(onward.x, onward.z);
        const dvec3 step = vertices[index].position - vertices[index > 0 ? index - 1 : 0].position;
        distance += std::hypot(step.x, step.z);
        sections.push_back({vertices[index].position - center, float(vertices[index].half_width), along,
                            float(distance), float(mean.y)});
    }
    // The level ends under the banks must not flatten the light on the pieces next to them.
    if (vertices.size() > curve.vertices().size()) {
        sections[1].fall = float(step_between(vertices[1], vertices[2]).y);
        sections[last - 1].fall = float(step_between(vertices[last - 2], vertices[last - 1]).y);
    }
    bound_runs(sections, depth);
    return sections;
}

}  // namespace oriel
