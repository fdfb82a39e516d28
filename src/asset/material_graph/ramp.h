// The stops of a `color_ramp` node, and their GLSL.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "asset/material_graph/json_values.h"

namespace oriel::graph {

struct Ramp {
    enum class Interpolation { linear, smooth, constant };
    struct Stop {
        float at = 0;
        vec4 color{0};
    };

    std::vector<Stop> stops;  // in rising order of `at`
    Interpolation interpolation = Interpolation::linear;
    uint size = 3;  // 4 if a stop has an alpha
};

/// Reads a node's "stops" and "interpolation". Without stops, the ramp runs from black at 0 to white at 1.
Ramp read_ramp(const OrderedJsonCursor& node);

/// Returns a GLSL expression for the ramp's RGBA at `value`, which is an expression too.
std::string ramp_code(const Ramp& ramp, std::string_view value);
/// Returns a GLSL expression for the derivative of that RGBA.
std::string ramp_slope_code(const Ramp& ramp, std::string_view value);

}  // namespace oriel::graph
