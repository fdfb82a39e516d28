// A spline, as a scene file holds it and as the renderer gets it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.h"

namespace oriel {

struct SplinePoint {
    dvec3 position{0};
    std::optional<double> width;

    static Fields fields() {
        using Self = SplinePoint;
        return {field<&Self::position>("position", "A point that the curve passes through, in the entity's space")
                    .range(-1e9, 1e9)
                    .in("metres"),
                field<&Self::width>("width", "The width at this point. Default: the spline's `width`")
                    .range(1e-3, 1e4)
                    .in("metres")};
    }
};

struct SplineFlatten {
    double falloff = 4;
    double depth = 0;

    static Fields fields() {
        using Self = SplineFlatten;
        return {field<&Self::falloff>("falloff",
                                      "The distance beyond each edge over which the ground returns to its own height")
                    .range(0, 1e4)
                    .in("metres"),
                field<&Self::depth>("depth", "How far a rounded bed lies below the curve at its middle, as for a river")
                    .range(0, 1e4)
                    .in("metres")};
    }
};

struct SplinePaint {
    std::string layer;
    double margin = 0;
    double fade = 1;
    double strength = 1;

    static Fields fields() {
        using Self = SplinePaint;
        return {
            field<&Self::layer>("layer", "The name of the terrain's layer or mask to paint"),
            field<&Self::margin>("margin", "How far the paint reaches beyond each edge").range(-1e4, 1e4).in("metres"),
            field<&Self::fade>("fade", "The distance beyond that over which the paint fades out")
                .range(0, 1e4)
                .in("metres"),
            field<&Self::strength>("strength", "How much the paint covers what lies under it").range(0, 1)};
    }
};

struct SplineClearing {
    double margin = 0;
    double fade = 1;

    static Fields fields() {
        using Self = SplineClearing;
        return {field<&Self::margin>("margin", "How far the clearing reaches beyond each edge")
                    .range(-1e4, 1e4)
                    .in("metres"),
                field<&Self::fade>("fade", "The distance beyond that over which instances thin out")
                    .range(0, 1e4)
                    .in("metres")};
    }
};

struct SplineComponent {
    /// Where a bed is dug, its water reaches this share of the half width further, under the banks.
    static constexpr double bank_share = 0.25;

    std::vector<SplinePoint> points;
    double width = 4;
    bool closed = false;
    std::optional<SplineFlatten> flatten;
    std::optional<SplinePaint> paint;
    std::optional<SplineClearing> clear_scatter;

    bool digs_bed() const { return flatten && flatten->depth > 0; }

    static Fields fields() {
        using Self = SplineComponent;
        return {field<&Self::points>("points",
                                     "The points of the curve, in order. A river flows from the first to the last"),
                field<&Self::width>("width", "The width of the strip along the curve").range(1e-3, 1e4).in("metres"),
                field<&Self::closed>("closed", "Whether the curve returns from its last point to its first"),
                field<&Self::flatten>("flatten", "Brings the terrain under the strip to the curve's height"),
                field<&Self::paint>("paint", "Paints the terrain under the strip"),
                field<&Self::clear_scatter>("clear_scatter", "Keeps scattered plants and rocks off the strip")};
    }
};

}  // namespace oriel
