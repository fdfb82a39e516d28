#pragma once

#include <oriel/geometry.h>

#include <string>
#include <string_view>
#include <vector>

namespace oriel::inline v1 {

/// How a debug shape looks. It is not lit, and a colour of 1 is white at any exposure.
struct DebugStyle {
    Color color;             ///< From 0 to 10,000; its alpha, from 0 to 1.
    float width_pixels = 1;  ///< Of lines: above 0, up to 256.
    bool depth_test = true;  ///< If false, it shows through everything.
    bool solid = false;      ///< Of boxes and spheres: faces in place of lines.
};

/// Lines, triangles and text for one view. They stay until `clear`. Every function throws for a number that is not
/// finite or not in its range, and then adds nothing.
///
///     view.debug.box(*entity.bounds(), {.color = {0, 1, 0}}).text("60 fps", 8, 8);
class DebugDraw {
public:
    /// Between two points of the world.
    DebugDraw& line(const Vec3& from, const Vec3& to, const DebugStyle& style = {});
    /// A line with a head at `to`.
    DebugDraw& arrow(const Vec3& from, const Vec3& to, const DebugStyle& style = {});
    /// It is solid, and shows from both sides.
    DebugDraw& triangle(const Vec3& a, const Vec3& b, const Vec3& c, const DebugStyle& style = {});
    /// In the space of a transform.
    DebugDraw& box(const Bounds& bounds, const DebugStyle& style = {}, const Transform& transform = {});
    /// Around an axis.
    DebugDraw& circle(const Vec3& center, const Vec3& axis, double radius, const DebugStyle& style = {});
    /// Three circles, unless it is solid.
    DebugDraw& sphere(const Vec3& center, double radius, const DebugStyle& style = {});
    /// Lines of UTF-8 on the screen, over all else, with their top left corner at a pixel. Of up to 65,536 bytes.
    DebugDraw& text(std::string_view text, float x, float y, const Color& color = {}, float size_pixels = 16);

    /// Takes everything away.
    void clear() { *this = {}; }

private:
    friend struct Internals;

    struct Shape {
        std::array<Vec3, 3> points;
        DebugStyle style;
    };
    struct Text {
        std::string text;
        std::array<float, 3> place_and_size{};
        Color color;
    };

    std::vector<Shape> shapes_;
    std::vector<Text> texts_;
};

}  // namespace oriel::inline v1
