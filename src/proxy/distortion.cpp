#include "proxy/distortion.h"

#include "base/error.h"

namespace oriel {
namespace {

using glm::dmat2;

/// The largest ratio of the pinhole picture's area to the distorted one's.
constexpr double max_area_ratio = 16;
/// The margin around the pinhole picture, for the filter and for the rim between the points that are tried.
constexpr double margin_pixels = 3;
constexpr int rim_steps = 32;
constexpr int spoke_steps = 8;

struct Bent {
    dvec2 point;
    dmat2 slope;
};

/// As `distort` in lens.comp.
Bent bend(const LensDistortion& lens, const dvec2& point) {
    const dvec3& k = lens.radial;
    const dvec2 p(lens.tangential.y, lens.tangential.x);
    const double square = glm::dot(point, point);
    const double factor = 1 + square * (k.x + square * (k.y + square * k.z)) + 2 * glm::dot(p, point);
    const double growth = k.x + square * (2 * k.y + square * 3 * k.z);
    return {point * factor + p * square,
            dmat2(factor) + 2.0 * (glm::outerProduct(point, point * growth + p) + glm::outerProduct(p, point))};
}

/// By Newton's method from the distorted point, as the shader does it.
std::optional<dvec2> unbend(const LensDistortion& lens, const dvec2& goal) {
    dvec2 point = goal;
    for (int step = 0; step < 12; ++step) {
        const Bent bent = bend(lens, point);
        if (!(glm::determinant(bent.slope) > 0)) break;
        if (glm::distance(bent.point, goal) < 1e-9) return point;
        point -= glm::inverse(bent.slope) * (bent.point - goal);
    }
    return {};
}

}  // namespace

LensDistortion plan_distortion(const ViewProxy& view, const dvec3& radial, const dvec2& tangential) {
    LensDistortion lens{.radial = radial, .tangential = tangential, .size = view.size, .edges = edges_of(view)};
    const dvec2 low(lens.edges.x, -lens.edges.w);
    const dvec2 high(lens.edges.y, -lens.edges.z);
    dvec2 least(std::numeric_limits<double>::infinity());
    dvec2 most = -least;
    dvec2 magnification(1);
    for (int step = 0; step < 4 * rim_steps; ++step) {
        const int side = step / rim_steps;
        const double share = double(step % rim_steps) / rim_steps;
        const dvec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
        const std::optional<dvec2> point = unbend(lens, glm::mix(corners[side], corners[side + 1], share));
        for (int spoke = 1; spoke <= spoke_steps; ++spoke) {
            const dmat2 slope = point ? bend(lens, *point * (double(spoke) / spoke_steps)).slope : dmat2(0);
            if (!(glm::determinant(slope) > 0 && slope[0].x > 0)) {
                fail("the camera's distortion folds over before the rim of its picture; weaken it, or narrow the view");
            }
            magnification = glm::max(magnification, dvec2(slope[0].x, slope[1].y));
        }
        least = glm::min(least, *point);
        most = glm::max(most, *point);
    }
    const dvec2 focal = dvec2(view.size) / (high - low) * magnification;
    const dvec2 inner = glm::ceil((most - least) * focal);
    const dvec2 size = inner + 2 * margin_pixels;
    if (inner.x * inner.y > max_area_ratio * view.size.x * view.size.y || std::max(size.x, size.y) > max_view_size) {
        fail("the camera's distortion needs a pinhole picture of {}x{}, over {} times its own or {} a side", size.x,
             size.y, max_area_ratio, max_view_size);
    }
    least -= margin_pixels / focal;
    most = least + size / focal;
    lens.source_size = size;
    lens.source_edges = {least.x, most.x, -most.y, -least.y};
    return lens;
}

}  // namespace oriel
