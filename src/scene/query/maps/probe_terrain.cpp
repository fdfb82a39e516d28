// Most of a scatter's time goes here, so a point whose samples all lie in one tile reads them from it directly.
#include <cmath>

#include "scene/query/maps/height_query.h"

namespace oriel::scene {
namespace {

constexpr int grid_tile_side = Grid<float>::tile_side;

/// A square of a height grid, with a ring of samples around it in the same tile. It answers as TerrainData does.
class InnerSquare {
public:
    InnerSquare(const Grid<float>& heights, const dvec2& place) {
        const int column = int(place.x);
        const int row = int(place.y);
        if (!is_inner(column, heights.size().x) || !is_inner(row, heights.size().y)) return;
        first_ =
            &(*heights.tile({column / grid_tile_side,
                             row / grid_tile_side}))[row % grid_tile_side * grid_tile_side + column % grid_tile_side];
        share_ = {float(place.x - column), float(place.y - row)};
    }

    explicit operator bool() const { return first_ != nullptr; }

    float height() const {
        return on_square(first_[0], first_[share_.x >= share_.y ? 1 : grid_tile_side], first_[grid_tile_side + 1],
                         share_);
    }

    vec3 normal(const vec2& slope_per_rise) const {
        vec3 sum(0);
        const auto add = [&](const float* sample, float weight) {
            const float x = (sample[-1] - sample[1]) * slope_per_rise.x;
            const float z = (sample[-grid_tile_side] - sample[grid_tile_side]) * slope_per_rise.y;
            sum += vec3(x, 1, z) * (weight / std::sqrt(x * x + 1 + z * z));
        };
        add(first_, (1 - share_.x) * (1 - share_.y));
        add(first_ + 1, share_.x * (1 - share_.y));
        add(first_ + grid_tile_side, (1 - share_.x) * share_.y);
        add(first_ + grid_tile_side + 1, share_.x * share_.y);
        return glm::normalize(sum);
    }

private:
    static bool is_inner(int index, int size) {
        return index % grid_tile_side >= 1 && index % grid_tile_side < grid_tile_side - 2 && index < size - 2;
    }

    const float* first_ = nullptr;
    vec2 share_{0};
};

}  // namespace

void query_terrain_heights(const PlacedTerrain& terrain, const HeightQuery& request, Surfaces& surfaces) {
    const TerrainData& data = *terrain.data;
    const dvec2 squares(data.heights.size() - 1);
    const vec2 slope_per_rise(0.5 / data.spacing());
    for (std::size_t i = 0; i < request.x.size(); ++i) {
        const dvec2 point(request.x[i] - terrain.origin.x, request.z[i] - terrain.origin.z);
        if (!data.contains(point)) continue;
        const InnerSquare square(data.heights, (point / data.size + 0.5) * squares);
        const double height = terrain.origin.y + (square ? square.height() : data.height_at(point));
        if (!request.prefers(height, surfaces.heights[i])) continue;
        surfaces.heights[i] = height;
        surfaces.normals[i] = square ? square.normal(slope_per_rise) : data.normal_at(point);
        if (request.colors) surfaces.colors[i] = data.color_at(point);
    }
}

}  // namespace oriel::scene
