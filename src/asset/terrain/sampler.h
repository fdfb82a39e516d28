// Heights and normals between the samples of a terrain. Most of a scatter's time is spent here, so it is all inline.
#pragma once

#include <cmath>

#include "asset/terrain/terrain.h"

namespace oriel {

/// The square of a grid that holds a point, and where in that square the point lies.
struct GridSquare {
    GridSquare(const dvec2& point, const dvec2& size, ivec2 samples) {
        const dvec2 place = glm::clamp(point / size + 0.5, 0.0, 1.0) * dvec2(samples - 1);
        corner = glm::min(ivec2(place), samples - 2);
        share = place - dvec2(corner);
    }

    /// Interpolates bilinearly between what `read` gives for the four corners.
    template <class Read>
    auto blend(const Read& read) const {
        return glm::mix(glm::mix(read(corner), read(corner + ivec2(1, 0)), share.x),
                        glm::mix(read(corner + ivec2(0, 1)), read(corner + 1), share.x), share.y);
    }

    ivec2 corner;
    vec2 share;
};

/// Reads a terrain at any number of points. A point whose samples all lie in one tile reads them from it directly.
class TerrainSampler {
public:
    struct Point {
        GridSquare square;
        const float* first = nullptr;  // the square's first sample; null near the rim of a tile
    };

    explicit TerrainSampler(const TerrainData& terrain) : terrain_(terrain), slope_per_rise_(0.5 / terrain.spacing()) {}

    Point locate(const dvec2& place) const {
        const Grid<float>& heights = terrain_.heights;
        Point point{GridSquare(place, terrain_.size, heights.size())};
        const int column = point.square.corner.x;
        const int row = point.square.corner.y;
        if (is_inner(column, heights.size().x) && is_inner(row, heights.size().y)) {
            point.first = &(*heights.tile({column / side, row / side}))[row % side * side + column % side];
        }
        return point;
    }

    /// The height on the triangles of the finest level.
    float height(const Point& point) const {
        const auto at = [&](int x, int z) {
            return point.first ? point.first[z * side + x] : terrain_.heights.at(point.square.corner + ivec2(x, z));
        };
        const vec2 share = point.square.share;
        const int is_above = share.x >= share.y ? 1 : 0;
        return on_square(at(0, 0), at(is_above, 1 - is_above), at(1, 1), share);
    }

    /// The smooth normal. It equals `blended_normal` except for rounding.
    vec3 normal(const Point& point) const {
        if (point.first == nullptr) return blended_normal(point);
        vec3 sum(0);
        const auto add = [&](const float* sample, float weight) {
            const float x = (sample[-1] - sample[1]) * slope_per_rise_.x;
            const float z = (sample[-side] - sample[side]) * slope_per_rise_.y;
            sum += vec3(x, 1, z) * (weight / std::sqrt(x * x + 1 + z * z));
        };
        const vec2 share = point.square.share;
        add(point.first, (1 - share.x) * (1 - share.y));
        add(point.first + 1, share.x * (1 - share.y));
        add(point.first + side, (1 - share.x) * share.y);
        add(point.first + side + 1, share.x * share.y);
        return glm::normalize(sum);
    }

    /// Interpolates the very normals that the finest chunks are shaded with.
    vec3 blended_normal(const Point& point) const {
        return glm::normalize(point.square.blend([&](ivec2 sample) { return terrain_.normal_of(sample); }));
    }

private:
    static constexpr int side = Grid<float>::tile_side;

    /// True if the square at this index has a ring of samples around it in its own tile.
    static bool is_inner(int index, int size) {
        return index % side >= 1 && index % side < side - 2 && index < size - 2;
    }

    const TerrainData& terrain_;
    vec2 slope_per_rise_;
};

}  // namespace oriel
