#include "asset/cook/lod/coverage.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

#include "asset/cook/lod/islands.h"

namespace oriel {
namespace {

/// Samples along each side of a view.
constexpr int side = 32;
/// The root mean square of the shortfalls that is left alone. Sampling is not much more exact.
constexpr double tolerated_shortfall = 0.04;
constexpr int most_stretches = 8;
/// Nudging measures the patch up to 18 times for each corner.
constexpr std::size_t most_nudged_triangles = 24;
/// The limit on the shortfall that one step corrects, so that a level that covers far too much cannot turn inside out.
constexpr double largest_shortfall = 0.5;

/// Axes along a Fibonacci spiral over a hemisphere: opposite views see the same outline. The last column is the view's.
dmat3 view_axes(std::size_t view, std::size_t count) {
    const double up = (double(view) + 0.5) / double(count),
                 turn = double(view) * 2 * std::numbers::pi / std::numbers::phi;
    const dvec3 right(-std::sin(turn), 0, std::cos(turn));
    const dvec3 forward = dvec3(right.z, 0, -right.x) * std::sqrt(1 - up * up) + dvec3(0, up, 0);
    return {right, glm::cross(forward, right), forward};
}

/// Counts the triangles over each sample, as changes along its row.
class Layers {
public:
    /// Samples lie at whole coordinates from 0 to `side` - 1.
    void add(vec2 low, vec2 middle, vec2 high) {
        if (low.y > middle.y) std::swap(low, middle);
        if (middle.y > high.y) std::swap(middle, high);
        if (low.y > middle.y) std::swap(low, middle);
        for (int row = next_sample(low.y), end = next_sample(high.y); row < end; ++row) {
            const auto crossing = [y = float(row)](vec2 from, vec2 to) {
                return next_sample(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            };
            const int one = crossing(low, high);
            const int other = row < next_sample(middle.y) ? crossing(low, middle) : crossing(middle, high);
            ++changes_[row][std::min(one, other)];
            --changes_[row][std::max(one, other)];
        }
    }

    /// The expected number of hidden samples, if each layer hides one with the chance `opacity`.
    double hidden_samples(float opacity) const {
        std::array<float, 64> hidden{};
        for (std::size_t layers = 1; layers < hidden.size(); ++layers) {
            hidden[layers] = hidden[layers - 1] + (1 - hidden[layers - 1]) * opacity;
        }
        double sum = 0;
        for (const auto& row : changes_) {
            int layers = 0;
            for (const int change : row) sum += hidden[std::min<std::size_t>(layers += change, hidden.size() - 1)];
        }
        return sum;
    }

private:
    static int next_sample(float coordinate) { return std::clamp(side - int(float(side) - coordinate), 0, side); }

    std::array<std::array<int, side + 1>, side> changes_{};
};

double covered_area(const Patch& patch, const Box& bounds, const dmat3& axes, float opacity) {
    const Box frame = transformed(bounds, dmat4(glm::transpose(axes)));
    const dvec2 spacing = glm::max(dvec2(frame.max - frame.min), 1.0) / double(side);
    std::vector<vec2> points;
    points.reserve(patch.vertices.size());
    for (const PackedVertex& vertex : patch.vertices) {
        points.emplace_back(dvec2(dvec3(vertex.position) * axes - frame.min) / spacing - 0.5);
    }
    Layers layers;
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        layers.add(points[patch.indices[i]], points[patch.indices[i + 1]], points[patch.indices[i + 2]]);
    }
    return layers.hidden_samples(opacity) * spacing.x * spacing.y;
}

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

double root_mean_square(std::span<const double> values) {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / double(values.size()));
}

/// A small symmetric strain S adds the share trace(S) - d'Sd to the area seen along d. This is the S that makes up
/// the shortfalls best, by least squares over evenly spread views.
dmat3 strain_for(std::span<const double> shortfalls) {
    dmat3 strain(0);
    for (std::size_t view = 0; view < shortfalls.size(); ++view) {
        const dvec3 direction = view_axes(view, shortfalls.size())[2];
        const double shortfall = std::clamp(shortfalls[view], -largest_shortfall, largest_shortfall);
        strain += (dmat3(3) - glm::outerProduct(direction, direction) * 7.5) * shortfall;
    }
    return strain / double(shortfalls.size());
}

}  // namespace

ProjectedArea::ProjectedArea(const Patch& patch, const Box& bounds, float opacity)
    : bounds_(bounds), opacity_(opacity), wanted_(measure(patch)) {}

ProjectedArea::Areas ProjectedArea::measure(const Patch& patch) const {
    Areas areas{};
    for (std::size_t view = 0; view < view_count; ++view) {
        areas[view] = covered_area(patch, bounds_, view_axes(view, view_count), opacity_);
    }
    return areas;
}

ProjectedArea::Areas ProjectedArea::shortfalls(const Patch& patch) const {
    const double mean = mean_of(wanted_);
    if (mean == 0) return {};
    Areas areas = measure(patch);
    for (std::size_t view = 0; view < view_count; ++view) areas[view] = (wanted_[view] - areas[view]) / mean;
    return areas;
}

/// Tries moves on a patch, and keeps those that bring its cover nearer to what is wanted.
class ProjectedArea::Fitting {
public:
    Fitting(const ProjectedArea& coverage, Patch& patch, float reach)
        : coverage_(coverage),
          patch_(patch),
          trial_(patch),
          original_(patch.vertices),
          islands_(find_islands(patch, std::vector<std::uint8_t>(patch.vertices.size()))),
          reach_(reach),
          lacking_(coverage.shortfalls(patch)) {}

    bool improved() const { return improved_; }
    double mean_shortfall() const { return mean_of(lacking_); }

    /// Strains all islands alike, each about its centre.
    void stretch() {
        double stride = 1;
        for (int step = 0; step < most_stretches && !done(); ++step) {
            const dmat3 strain = strain_for(lacking_) * stride;
            const auto move = [&](std::size_t vertex) {
                return strain * (dvec3(patch_.vertices[vertex].position) - island_of(vertex).center);
            };
            if (!improve(move)) stride /= 2;
        }
    }

    /// Moves one corner at a time along the axes, which finds room that stretching against the bounds does not.
    void nudge() {
        for (const double stride : {1.0, 0.5, 0.25}) {
            for (const uint site : std::set(islands_.first_at_site.begin(), islands_.first_at_site.end())) {
                for (int way = 0; way < 6 && !done(); ++way) {
                    dvec3 shift(0);
                    shift[way / 2] = coverage_.bounds_.half_size()[way / 2] * (way % 2 == 0 ? stride : -stride);
                    improve(
                        [&](std::size_t vertex) { return islands_.first_at_site[vertex] == site ? shift : dvec3(0); });
                }
            }
        }
    }

private:
    bool done() const { return root_mean_square(lacking_) <= tolerated_shortfall; }
    const Islands::Island& island_of(std::size_t vertex) const {
        return islands_.islands[islands_.island_of_vertex[vertex]];
    }

    bool improve(const auto& move_of) {
        bool moved = false;
        for (std::size_t vertex = 0; vertex < original_.size(); ++vertex) {
            const dvec3 start(original_[vertex].position), now(patch_.vertices[vertex].position);
            dvec3 move = now + move_of(vertex) - start;
            if (const double length = glm::length(move); length > reach_) move *= reach_ / length;
            // The sum turns -0 into +0.
            const dvec3 end = glm::clamp(glm::round(start + move), coverage_.bounds_.min, coverage_.bounds_.max) + 0.0;
            trial_.vertices[vertex].position = end;
            moved |= end != now;
        }
        if (!moved) return false;
        const Areas left = coverage_.shortfalls(trial_);
        if (root_mean_square(left) >= root_mean_square(lacking_)) return false;
        patch_.vertices = trial_.vertices;
        lacking_ = left;
        return improved_ = true;
    }

    const ProjectedArea& coverage_;
    Patch& patch_;
    Patch trial_;
    std::vector<PackedVertex> original_;
    Islands islands_;
    double reach_;
    Areas lacking_;
    bool improved_ = false;
};

bool ProjectedArea::restore(Patch& patch, float reach) const {
    Fitting fitting(*this, patch, reach);
    fitting.stretch();
    if (patch.triangle_count() <= most_nudged_triangles && fitting.mean_shortfall() > tolerated_shortfall) {
        fitting.nudge();
    }
    return fitting.improved();
}

}  // namespace oriel
