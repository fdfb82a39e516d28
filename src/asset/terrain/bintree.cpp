#include "asset/terrain/bintree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace oriel {

/// The right angle is at the apex.
struct Bintree::Triangle {
    ivec2 apex;
    ivec2 left;
    ivec2 right;

    static std::array<Triangle, 2> roots(int side) {
        return {{{{side, 0}, {0, 0}, {side, side}}, {{0, side}, {side, side}, {0, 0}}}};
    }

    bool is_finest() const { return (left.x + right.x) % 2 != 0; }
    ivec2 middle() const { return (left + right) / 2; }
    std::array<Triangle, 2> halves() const { return {{{middle(), apex, left}, {middle(), right, apex}}}; }
    ivec2 low() const { return glm::min(apex, glm::min(left, right)); }
    ivec2 high() const { return glm::max(apex, glm::max(left, right)); }
};

Bintree::Bintree(HeightPatch patch) : patch_(std::move(patch)), errors_(index_of(ivec2(patch_.side)) + 1) {
    // Two triangles share each vertex's error, so a whole level must be done before the one above it.
    for (int level = 2 * std::countr_zero(uint(patch_.side)); level >= 0; --level) {
        for (const Triangle& root : Triangle::roots(patch_.side)) measure(root, level);
    }
}

/// The largest vertical distance between the triangle and the heights within it.
float Bintree::error_of(const Triangle& triangle) const {
    const std::array<ivec2, 3> corners{triangle.apex * 2, triangle.left * 2, triangle.right * 2};
    const ivec2 apex = corners[0];
    const vec2 leg(corners[1] - apex), other_leg(corners[2] - apex);
    const vec2 slope = (leg * (height(corners[1]) - height(apex)) + other_leg * (height(corners[2]) - height(apex))) /
                       glm::dot(leg, leg);
    const ivec2 low = triangle.low() * 2, high = triangle.high() * 2;
    float worst = 0;
    for (int y = low.y; y <= high.y; ++y) {
        // Each edge that is not a row bounds the row on one side. It runs along a column or a diagonal.
        int first = low.x, last = high.x;
        const auto clip_to = [&](ivec2 from, ivec2 to) {
            const int shift = (y - from.y) * ((to.x > from.x) - (to.x < from.x));
            if (to.y > from.y) first = std::max(first, from.x + shift);
            if (to.y < from.y) last = std::min(last, from.x - shift);
        };
        clip_to(corners[0], corners[1]);
        clip_to(corners[1], corners[2]);
        clip_to(corners[2], corners[0]);
        const float start = height(apex) + slope.y * float(y - apex.y);
        for (int x = first; x <= last; ++x)
            worst = std::max(worst, std::abs(start + slope.x * float(x - apex.x) - height({x, y})));
    }
    for (int i = 0; i < 3; ++i) worst = std::max(worst, error_across(corners[i], corners[(i + 1) % 3]));
    return worst;
}

/// An edge that runs across the diagonals of the heights can be furthest from them where it crosses one.
float Bintree::error_across(ivec2 from, ivec2 to) const {
    if (from.x > to.x) std::swap(from, to);
    if (from.x == to.x || from.y <= to.y) return 0;
    const float slope = (height(to) - height(from)) / float(to.x - from.x);
    float worst = 0;
    for (int step = 0; step < to.x - from.x; ++step) {
        const ivec2 corner = from + ivec2(step, -step - 1);
        const float crossed = (height(corner) + height(corner + 1)) / 2;
        worst = std::max(worst, std::abs(height(from) + slope * (float(step) + 0.5f) - crossed));
    }
    return worst;
}

bool Bintree::is_outside(const Triangle& triangle) const {
    return triangle.low().x >= patch_.quads.x || triangle.low().y >= patch_.quads.y;
}

bool Bintree::must_split(const Triangle& triangle) const {
    if (triangle.high().x > patch_.whole_quads.x || triangle.high().y > patch_.whole_quads.y) return true;
    const ivec2 middle = triangle.middle();
    const ivec2 span = glm::abs(triangle.left - triangle.right);
    const bool is_on_border = std::min(middle.x, middle.y) == 0 || std::max(middle.x, middle.y) == patch_.side;
    return is_on_border && span.x + span.y > patch_.longest_edge;
}

/// Measures the triangles that lie some levels below this one.
void Bintree::measure(const Triangle& triangle, int levels_down) {
    if (levels_down > 0) {
        for (const Triangle& half : triangle.halves()) measure(half, levels_down - 1);
        return;
    }
    if (triangle.is_finest()) {
        if (!is_outside(triangle)) finest_error_ = std::max(finest_error_, error_of(triangle));
        return;
    }
    float& error = errors_[index_of(triangle.middle())];
    if (!is_outside(triangle)) error = std::max(error, must_split(triangle) ? float(infinity) : error_of(triangle));
    for (const Triangle& half : triangle.halves()) {
        if (!half.is_finest()) error = std::max(error, errors_[index_of(half.middle())]);
    }
}

float Bintree::tolerance_for(std::size_t triangle_count) const {
    const auto forced = std::size_t(std::ranges::count(errors_, float(infinity)));
    const std::size_t vertex_count = std::max(triangle_count / 2, forced) - forced;
    std::vector<float> errors;
    std::ranges::copy_if(errors_, std::back_inserter(errors),
                         [](float error) { return error > 0 && error < infinity; });
    if (errors.size() <= vertex_count) return 0;
    std::ranges::nth_element(errors, errors.begin() + std::ptrdiff_t(vertex_count), std::greater());
    return errors[vertex_count];
}

/// Reversing the order at every level follows Sierpinski's curve.
void Bintree::add_triangles(const Triangle& triangle, bool is_reversed, float tolerance,
                            std::vector<ivec2>& vertices) const {
    if (is_outside(triangle)) return;
    if (triangle.is_finest() || errors_[index_of(triangle.middle())] <= tolerance) {
        vertices.insert(vertices.end(), {triangle.apex, triangle.left, triangle.right});
        return;
    }
    const auto [first, second] = triangle.halves();
    add_triangles(is_reversed ? second : first, !is_reversed, tolerance, vertices);
    add_triangles(is_reversed ? first : second, !is_reversed, tolerance, vertices);
}

std::vector<ivec2> Bintree::triangulate(float tolerance) const {
    std::vector<ivec2> vertices;
    for (const Triangle& root : Triangle::roots(patch_.side)) add_triangles(root, false, tolerance, vertices);
    return vertices;
}

}  // namespace oriel
