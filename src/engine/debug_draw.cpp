#include <oriel/debug_draw.h>

#include <algorithm>
#include <numbers>

#include "engine/checks.h"
#include "engine/internals.h"
#include "scene/components/overlay/typeset.h"

namespace oriel::inline v1 {
namespace {

constexpr double max_metres = 1e15;
constexpr int circle_sides = 48;
constexpr int sphere_rings = 12;

dvec3 checked_point(const Vec3& point) {
    for (const double part : {point.x, point.y, point.z})
        checked_number(part, "a debug shape's coordinate", -max_metres, max_metres);
    return to_vector(point);
}

void check_color(const Color& color) {
    for (const float part : {color.r, color.g, color.b}) checked_number(part, "a debug colour", 0, 1e4);
    checked_number(color.a, "a debug colour's alpha", 0, 1);
}

/// Two unit vectors across an axis that is not zero.
std::pair<dvec3, dvec3> across(const dvec3& axis) {
    const dvec3 first =
        glm::normalize(glm::cross(axis, std::abs(axis.x) < std::abs(axis.y) ? dvec3(1, 0, 0) : dvec3(0, 1, 0)));
    return {first, glm::normalize(glm::cross(axis, first))};
}

/// A solid is not lit, so its faces are told apart by their shades.
DebugStyle shaded(DebugStyle style, const dvec3& normal) {
    const auto shade = float(0.7 + 0.3 * glm::dot(normal, dvec3(0.36, 0.8, 0.48)));
    style.color = {style.color.r * shade, style.color.g * shade, style.color.b * shade, style.color.a};
    return style;
}

void add_quad(DebugDraw& debug, const std::array<dvec3, 4>& corners, const DebugStyle& style) {
    debug.triangle(to_public(corners[0]), to_public(corners[1]), to_public(corners[2]), style);
    debug.triangle(to_public(corners[0]), to_public(corners[2]), to_public(corners[3]), style);
}

/// Throws unless all of a shape can be added.
void check_reach(const dvec3& center, double radius) {
    checked_point(to_public(glm::abs(center) + checked_number(radius, "a debug shape's size", 0, max_metres)));
}

}  // namespace

DebugDraw& DebugDraw::line(const Vec3& from, const Vec3& to, const DebugStyle& style) {
    checked_point(from);
    checked_point(to);
    check_color(style.color);
    checked_number(style.width_pixels, "a debug line's width", 1e-3, 256);
    shapes_.push_back({{from, to}, style});
    return *this;
}

DebugDraw& DebugDraw::triangle(const Vec3& a, const Vec3& b, const Vec3& c, const DebugStyle& style) {
    for (const Vec3& corner : {a, b, c}) checked_point(corner);
    check_color(style.color);
    shapes_.push_back({{a, b, c}, {.color = style.color, .width_pixels = 0, .depth_test = style.depth_test}});
    return *this;
}

DebugDraw& DebugDraw::arrow(const Vec3& from, const Vec3& to, const DebugStyle& style) {
    const dvec3 head = (checked_point(to) - checked_point(from)) * 0.2;
    check_reach(to_vector(to), 2 * glm::length(head));
    line(from, to, style);
    if (glm::length(head) == 0) return *this;
    const auto [x, y] = across(glm::normalize(head));
    for (const dvec3& side : {x, y, -x, -y})
        line(to, to_public(to_vector(to) - head + side * (0.35 * glm::length(head))), style);
    return *this;
}

DebugDraw& DebugDraw::box(const Bounds& bounds, const DebugStyle& style, const Transform& transform) {
    const dmat4 matrix = checked_transform(transform).matrix();
    check_color(style.color);
    std::array<dvec3, 8> corners{};
    for (int index = 0; index < 8; ++index) {
        const dvec3 own =
            glm::mix(to_vector(bounds.min), to_vector(bounds.max), glm::bvec3(index & 1, index & 2, index & 4));
        corners.at(index) = checked_point(to_public(dvec3(matrix * dvec4(own, 1))));
    }
    for (int axis = 0; axis < 3; ++axis) {
        const int along = 1 << axis;
        const int right = 1 << (axis + 1) % 3;
        const int up = 1 << (axis + 2) % 3;
        if (!style.solid) {
            for (const int start : {0, right, up, right + up})
                line(to_public(corners.at(start)), to_public(corners.at(start + along)), style);
            continue;
        }
        for (const int side : {0, along}) {
            dvec3 normal(0);
            normal[axis] = side == 0 ? -1 : 1;
            add_quad(*this,
                     {corners.at(side), corners.at(side + right), corners.at(side + right + up), corners.at(side + up)},
                     shaded(style, normal));
        }
    }
    return *this;
}

DebugDraw& DebugDraw::circle(const Vec3& center, const Vec3& axis, double radius, const DebugStyle& style) {
    check_reach(checked_point(center), radius);
    if (glm::length(checked_point(axis)) == 0) fail("a debug circle's axis is zero");
    const auto [x, y] = across(glm::normalize(to_vector(axis)));
    const auto point = [&](int index) {
        const double angle = 2 * std::numbers::pi * index / circle_sides;
        return to_public(to_vector(center) + (x * std::cos(angle) + y * std::sin(angle)) * radius);
    };
    for (int index = 0; index < circle_sides; ++index) line(point(index), point(index + 1), style);
    return *this;
}

DebugDraw& DebugDraw::sphere(const Vec3& center, double radius, const DebugStyle& style) {
    if (!style.solid) {
        for (const Vec3& axis : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) circle(center, axis, radius, style);
        return *this;
    }
    check_reach(checked_point(center), radius);
    check_color(style.color);
    const auto direction = [](double around, double down) {
        const dvec2 angles = dvec2(around, down) * (std::numbers::pi / sphere_rings);
        return dvec3(std::cos(angles.x) * std::sin(angles.y), std::cos(angles.y),
                     std::sin(angles.x) * std::sin(angles.y));
    };
    const auto point = [&](int around, int down) { return to_vector(center) + direction(around, down) * radius; };
    for (int y = 0; y < sphere_rings; ++y) {
        for (int x = 0; x < 2 * sphere_rings; ++x) {
            add_quad(*this, {point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1)},
                     shaded(style, direction(x + 0.5, y + 0.5)));
        }
    }
    return *this;
}

DebugDraw& DebugDraw::text(std::string_view text, float x, float y, const Color& color, float size_pixels) {
    for (const float part : {x, y}) checked_number(part, "a debug text's place", -1e6, 1e6);
    checked_number(size_pixels, "a debug text's size", 1, 1024);
    checked_number(double(text.size()), "a debug text's length in bytes", 0, scene::max_text_bytes);
    check_color(color);
    texts_.push_back({std::string(text), {x, y, size_pixels}, color});
    return *this;
}

void Internals::add_debug_overlays(const DebugDraw& debug, ViewOverlays& overlays) {
    const auto vector_of = [](const Color& color) { return vec4(color.r, color.g, color.b, color.a); };
    overlays.shapes.reserve(debug.shapes_.size());
    for (const auto& [points, style] : debug.shapes_) {
        overlays.shapes.push_back({{to_vector(points[0]), to_vector(points[1]), to_vector(points[2])},
                                   vector_of(style.color),
                                   style.width_pixels,
                                   style.depth_test});
    }
    if (debug.texts_.empty()) return;
    constexpr float outline = 0.08f;  // so that it can be read over anything
    DrawList draw_list;
    for (const auto& [text, numbers, color] : debug.texts_) {
        scene::Paragraph(Font::built_in(), text)
            .draw(draw_list, {numbers[0], numbers[1]}, 0, Alignment::start,
                  {numbers[2], vector_of(color), outline, {0, 0, 0, color.a}});
    }
    overlays.text = std::make_shared<const DrawList>(std::move(draw_list));
}

}  // namespace oriel::inline v1
