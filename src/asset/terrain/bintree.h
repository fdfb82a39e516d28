// Triangulating a square of heights with few triangles for a given error, by bisecting right triangles (Evans,
// Kirkpatrick and Townsend 2001, "Right-triangulated irregular networks").
#pragma once

#include <vector>

#include "base/math.h"

namespace oriel {

/// The heights that a Bintree approximates.
struct HeightPatch {
    int side = 0;  // in quads; a power of two
    /// Rows of 2 * side + 1 heights: those at the vertices, and those midway between them, where errors show.
    /// Between them, the ground is flat on both sides of each diagonal from (x, y) to (x + 1, y + 1).
    std::vector<float> heights;
    ivec2 quads{0};        // how many of the quads exist. The others get no triangles
    ivec2 whole_quads{0};  // one fewer where the last ones are narrower
    int longest_edge = 0;  // on the square's border, in quads; a power of two
};

/// All the crack-free triangulations of a patch, from the coarsest to the one with two triangles in each quad.
class Bintree {
public:
    explicit Bintree(HeightPatch patch);

    /// The largest error of the finest triangles, which no tolerance can rule out.
    float finest_error() const { return finest_error_; }

    /// Returns the least tolerance that gives at most about this many triangles, or as few as the borders allow.
    float tolerance_for(std::size_t triangle_count) const;

    /// Bisects the triangles whose error is above a finite tolerance, and returns three vertices for each of the rest.
    /// They turn counter-clockwise if the second coordinate is Z and the view is from above. Triangles that follow each
    /// other are neighbours.
    std::vector<ivec2> triangulate(float tolerance) const;

private:
    struct Triangle;

    std::size_t index_of(ivec2 vertex) const { return std::size_t(vertex.y) * (patch_.side + 1) + vertex.x; }
    float height(ivec2 place) const { return patch_.heights[std::size_t(place.y) * (2 * patch_.side + 1) + place.x]; }
    float error_of(const Triangle& triangle) const;
    float error_across(ivec2 from, ivec2 to) const;
    bool is_outside(const Triangle& triangle) const;
    bool must_split(const Triangle& triangle) const;
    void measure(const Triangle& triangle, int levels_down);
    void add_triangles(const Triangle& triangle, bool is_reversed, float tolerance, std::vector<ivec2>& vertices) const;

    HeightPatch patch_;
    /// By vertex: the largest error of the triangles that it bisects, and of all that can be bisected only after them.
    std::vector<float> errors_;
    float finest_error_ = 0;
};

}  // namespace oriel
