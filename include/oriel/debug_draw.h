#pragma once

#include <oriel/geometry.h>

#include <string>
#include <string_view>
#include <vector>

namespace oriel::inline v1 {

/// How a debug shape looks. It is not lit, and a colour of 1 is white at any exposure.
struct DebugStyle {
    Color color;             ///< RGB is from 0 to 10,000, and alpha from 0 to 1.
    float width_pixels = 1;  ///< The width of lines: above 0, up to 256.
    bool depth_test = true;  ///< If false, the shape shows through everything.
    bool solid = false;      ///< If true, boxes and spheres are filled instead of outlined.
};

/// Lines, triangles and text for one view. They stay until `clear`. Every function throws for a number that is not
/// finite or not in its range, and then adds nothing.
///
///     view.debug.box(*entity.bounds(), {.color = {0, 1, 0}}).text("60 fps", 8, 8);
class DebugDraw {
public:
    /// Adds a line between two points in world space.
    DebugDraw& line(const Vec3& from, const Vec3& to, const DebugStyle& style = {});
    /// Adds a line with an arrowhead at `to`.
    DebugDraw& arrow(const Vec3& from, const Vec3& to, const DebugStyle& style = {});
    /// Adds a filled triangle, which shows from both sides.
    DebugDraw& triangle(const Vec3& a, const Vec3& b, const Vec3& c, const DebugStyle& style = {});
    /// Adds a box. `transform` takes `bounds` to world space.
    DebugDraw& box(const Bounds& bounds, const DebugStyle& style = {}, const Transform& transform = {});
    /// Adds a circle around an axis.
    DebugDraw& circle(const Vec3& center, const Vec3& axis, double radius, const DebugStyle& style = {});
    /// Adds a sphere. Unless the style is solid, it is drawn as three circles.
    DebugDraw& sphere(const Vec3& center, double radius, const DebugStyle& style = {});
    /// Adds up to 65,536 bytes of UTF-8 text on top of everything else, with its top left corner at the pixel (x, y).
    DebugDraw& text(std::string_view text, float x, float y, const Color& color = {}, float size_pixels = 16);

    /// Removes all shapes and text.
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
