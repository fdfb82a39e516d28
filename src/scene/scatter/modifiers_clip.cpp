// The modifiers that clip candidates.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "scene/scatter/modifiers.h"

namespace oriel::scene {
namespace {

/// Keeps each with the chance `chance(i)`. An inverted modifier keeps just the others.
template <class Chance>
void thin(Candidates& candidates, uint salt, bool invert, const Chance& chance) {
    const std::vector<float> draws = randoms_of(candidates, salt);
    std::vector<std::uint8_t> flags(draws.size());
    for (std::size_t i = 0; i < draws.size(); ++i) flags[i] = (draws[i] < chance(i)) != invert;
    candidates.keep(flags);
}

/// Rises from 0 to 1 over `fade`, centred on a margin of 0. It is not clamped. Without a fade, a margin of 0 passes.
template <class Number>
Number chance_within(Number margin, Number fade) {
    return fade > 0 ? margin / fade + Number(0.5) : Number(margin >= 0);
}

float paint_at(std::span<const PlacedTerrain> terrains, std::string_view name, const dvec2& point) {
    for (const PlacedTerrain& terrain : terrains) {
        const dvec2 local = point - on_plane(terrain.origin);
        if (!terrain.data->contains(local)) continue;
        if (const std::optional<float> paint = terrain.data->paint_at(name, local)) return *paint;
    }
    return 0;
}

/// A point and a line are boxes too.
struct TurnedBox {
    dvec2 center{0};
    dvec2 half_size{0};
    dvec2 axis{1, 0};

    explicit TurnedBox(const ExcludeModifier& exclude) : center(exclude.center), half_size(exclude.size / 2.0) {
        axis = {std::cos(glm::radians(exclude.rotation)), -std::sin(glm::radians(exclude.rotation))};
        if (!exclude.end || *exclude.end == center) return;
        const dvec2 half = (*exclude.end - center) / 2.0;
        center += half;
        half_size = {glm::length(half), 0};
        axis = glm::normalize(half);
    }

    double distance_to(const dvec2& point) const {
        const dvec2 away = point - center;
        const dvec2 local(glm::dot(away, axis), axis.x * away.y - axis.y * away.x);
        return glm::length(glm::max(glm::abs(local) - half_size, 0.0));
    }
};

}  // namespace

Area area_of(const ExcludeModifier& exclude) {
    const TurnedBox box(exclude);
    const dvec2 along = glm::abs(box.axis);
    const dvec2 reach = along * box.half_size.x + dvec2(along.y, along.x) * box.half_size.y;
    return widened({box.center - reach, box.center + reach}, exclude.radius + exclude.fade);
}

std::vector<double> slopes_of(const Candidates& candidates) {
    std::vector<double> slopes(candidates.size());
    for (std::size_t i = 0; i < slopes.size(); ++i)
        slopes[i] = glm::degrees(std::acos(saturate(std::abs(candidates.normal[1][i]))));
    return slopes;
}

std::vector<double> heights_of(const Candidates& candidates, const std::string& water, const ModifierContext& context) {
    std::vector<double> heights = candidates.y;
    if (water.empty()) return heights;
    const std::vector<WaterLevel> levels =
        water_levels(context.waters->at(water), context.batch, candidates.x, candidates.z);
    // Where there is no such water, everything lies far above it.
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = levels[i].outside < infinity ? heights[i] - levels[i].height : max_reach;
    return heights;
}

std::vector<double> map_of(const Candidates& candidates, SurfaceMap map) {
    const auto& [red, green, blue] = candidates.color;
    if (map == SurfaceMap::brightness) {
        std::vector<double> values(candidates.size());
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = 0.2126 * red[i] + 0.7152 * green[i] + 0.0722 * blue[i];
        return values;
    }
    const std::vector<float>& values = map <= SurfaceMap::normal_z ? candidates.normal[uint(map)]
                                       : map <= SurfaceMap::curvature
                                           ? candidates.contour[uint(map) - uint(SurfaceMap::edge)]
                                           : candidates.color[uint(map) - uint(SurfaceMap::red)];
    return {values.begin(), values.end()};
}

void clear_along(const PlacedSpline& placed, const ModifierContext& context, Candidates& candidates) {
    const auto [margin, fade] = placed.spline->clear_scatter.value_or(SplineClearing{});
    const std::vector<uint> near = placed.curve.segments_near(context.batch, margin + fade);
    if (near.empty()) return;
    thin(candidates, context.salt, false, [&, margin = margin, fade = fade](std::size_t i) {
        const double outside = placed.curve.sample(near, {candidates.x[i], candidates.z[i]}).outside - margin;
        return fade > 0 ? outside / fade : double(outside > 0);
    });
}

void modify(const Limits& slope, const ModifierContext& context, Candidates& candidates) {
    candidates.keep(passing(slope, slopes_of(candidates), candidates, context.salt));
}

void modify(const HeightLimits& height, const ModifierContext& context, Candidates& candidates) {
    candidates.keep(passing(height, heights_of(candidates, height.above_water, context), candidates, context.salt));
}

void modify(const SurfaceModifier& surface, const ModifierContext& context, Candidates& candidates) {
    candidates.keep(
        passing({surface.min, surface.max, surface.fade}, map_of(candidates, surface.map), candidates, context.salt));
}

std::vector<std::uint8_t> passing(const Limits& limits, std::span<const double> values, const Candidates& candidates,
                                  uint salt) {
    const double low = limits.min.value_or(-std::numeric_limits<double>::infinity());
    const double high = limits.max.value_or(std::numeric_limits<double>::infinity());
    const std::vector<float> draws = randoms_of(candidates, salt);
    std::vector<std::uint8_t> flags(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        flags[i] = draws[i] < chance_within(std::min(values[i] - low, high - values[i]), limits.fade);
    }
    return flags;
}

void modify(const PerlinClipModifier& clip, const ModifierContext& context, Candidates& candidates) {
    const std::vector<float> noise = noise_of(clip, context, candidates);
    // The noise rests at its ends here and there, where a coverage of 0 must still keep nothing.
    const float threshold = clip.coverage > 0 ? 1 - clip.coverage : std::nextafter(1.0f, 2.0f);
    thin(candidates, context.salt, clip.invert,
         [&](std::size_t i) { return chance_within(noise[i] - threshold, clip.fade); });
}

void modify(const MaskModifier& mask, const ModifierContext& context, Candidates& candidates) {
    thin(candidates, context.salt, mask.invert, [&](std::size_t i) {
        const dvec2 point(candidates.x[i], candidates.z[i]);
        return context.image
                   ? channel_at(*context.image, (point - context.area.min) / (context.area.max - context.area.min), 0)
                   : paint_at(context.terrains, mask.paint, point);
    });
}

void modify(const ExcludeModifier& exclude, const ModifierContext& context, Candidates& candidates) {
    if (!area_of(exclude).touches(context.batch)) {
        if (exclude.invert) candidates.resize(0);
        return;
    }
    const TurnedBox box(exclude);
    thin(candidates, context.salt, exclude.invert, [&](std::size_t i) {
        const double outside = box.distance_to({candidates.x[i], candidates.z[i]}) - exclude.radius;
        return exclude.fade > 0 ? outside / exclude.fade : double(outside > 0);
    });
}

}  // namespace oriel::scene
