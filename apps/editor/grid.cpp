#include "editor/grid.h"

#include <algorithm>

namespace oriel::editor {
namespace {

/// Lines appear when they are this far apart on the screen, and have their full strength at the second spacing.
constexpr double finest_cell_pixels = 12;
constexpr double bold_cell_pixels = 200;
constexpr int grid_levels = 3;
/// In a perspective view, the grid ends this many heights of the eye away.
constexpr double horizon_heights = 50;
constexpr double most_lines_each_way = 400;

class GridBuilder {
public:
    GridBuilder(const Lens& lens, UpAxis up) : lens_(lens), normal_axis_(up == UpAxis::z ? 2 : 1) {
        for (int axis = 0; lens.is_orthographic() && axis < 3; ++axis) {
            if (std::abs(lens.forward()[axis]) > 0.9999) normal_axis_ = axis;
        }
        center_ = lens.eye();
        height_ = std::abs(center_[normal_axis_]);
        if (lens.is_orthographic()) center_ -= lens.forward() * (center_[normal_axis_] / lens.forward()[normal_axis_]);
        center_[normal_axis_] = 0;
    }

    std::vector<GridSegment> build() && {
        const double slant = std::abs(lens_.forward()[normal_axis_]);
        if (lens_.is_orthographic() ? slant < 1 / horizon_heights : height_ < 1e-6) return {};
        const double nearest_pixel = (lens_.is_orthographic() ? 1 : height_) / lens_.focal_pixels();
        double spacing = std::pow(10, std::ceil(std::log10(nearest_pixel * finest_cell_pixels)));
        for (int level = 0; level < grid_levels; ++level, spacing *= 10) {
            const double reach = lens_.is_orthographic() ? glm::length(lens_.size) / 2 * nearest_pixel / slant
                                                         : std::min(spacing * lens_.focal_pixels() / finest_cell_pixels,
                                                                    horizon_heights * height_);
            for (const int turn : {1, 2})
                add_lines((normal_axis_ + turn) % 3, spacing, reach, level == grid_levels - 1);
        }
        return std::move(segments_);
    }

private:
    /// The lines along one axis. Every tenth is left to the next level, if there is one.
    void add_lines(int along, double spacing, double reach, bool is_coarsest) {
        const int across = 3 - normal_axis_ - along;
        const double middle = std::round(center_[across] / spacing);
        const int count = int(std::min(std::ceil(reach / spacing), most_lines_each_way));
        for (int offset = -count; offset <= count; ++offset) {
            const double index = middle + offset;
            if (!is_coarsest && std::fmod(index, 10) == 0) continue;
            dvec3 nearest = center_;
            nearest[across] = index * spacing;
            for (const double way : {-1, 1})
                add_half_line(nearest, dmat3(1)[along] * way, spacing, reach, index == 0 ? along : -1);
        }
    }

    /// A segment has one opacity, so each is short against its distance from the eye.
    void add_half_line(const dvec3& start, const dvec3& way, double spacing, double reach, int world_axis) {
        constexpr Color axis_tints[] = {{0.85f, 0.1f, 0.1f}, {0.2f, 0.65f, 0.08f}, {0.08f, 0.25f, 0.9f}};
        Color color = world_axis < 0 ? Color{0.7f, 0.7f, 0.7f} : axis_tints[world_axis];
        for (double done = 0; done < reach;) {
            const dvec3 from = start + way * done;
            const double length = lens_.is_orthographic() ? reach : 0.15 * glm::distance(from, lens_.eye());
            const dvec3 to = from + way * length;
            done += length;
            color.a = float(opacity((from + to) / 2.0, spacing) * (world_axis < 0 ? 0.45 : 0.9));
            if (color.a < 0.004f) return;
            if (may_be_seen(from, to)) segments_.push_back({from, to, color});
        }
    }

    double opacity(const dvec3& point, double spacing) const {
        const double slant = std::abs(lens_.to_eye(point)[normal_axis_]);
        const double distance = lens_.is_orthographic() ? 1 : glm::distance(point, lens_.eye());
        const double cell_pixels = spacing * lens_.focal_pixels() / distance * std::sqrt(slant);
        const double strength =
            std::log(cell_pixels / finest_cell_pixels) / std::log(bold_cell_pixels / finest_cell_pixels);
        return std::clamp(strength, 0.0, 1.0) * glm::smoothstep(1 / horizon_heights, 8 / horizon_heights, slant);
    }

    bool may_be_seen(const dvec3& from, const dvec3& to) const {
        const std::optional<dvec2> one = lens_.project(from);
        const std::optional<dvec2> other = lens_.project(to);
        if (!one || !other) return one || other;
        return glm::all(glm::greaterThanEqual(glm::max(*one, *other), lens_.origin)) &&
               glm::all(glm::lessThanEqual(glm::min(*one, *other), lens_.origin + lens_.size));
    }

    const Lens& lens_;
    int normal_axis_;
    dvec3 center_{0};
    double height_ = 0;
    std::vector<GridSegment> segments_;
};

}  // namespace

void draw_grid(DebugDraw& lines, const std::vector<GridSegment>& segments, float width_pixels) {
    // Any one colour would vanish on a floor as bright as it is, so each line has dark edges.
    for (const auto& [from, to, color] : segments) {
        lines.line(plain(from), plain(to), {{0, 0, 0, 0.6f * std::min(color.a, 0.4f)}, 2.5f * width_pixels});
    }
    for (const auto& [from, to, color] : segments) lines.line(plain(from), plain(to), {color, width_pixels});
}

std::vector<GridSegment> grid_segments(const Lens& lens, UpAxis up) {
    // Further out, a double cannot tell the lines apart.
    constexpr double farthest_grid = 1e12;
    return glm::length(lens.eye()) < farthest_grid ? GridBuilder(lens, up).build() : std::vector<GridSegment>();
}

}  // namespace oriel::editor
