#include "asset/material_graph/ramp.h"

#include <fmt/format.h>

#include <algorithm>

namespace oriel::graph {
namespace {

constexpr std::size_t max_stops = 32;
constexpr double farthest_stop = 1e9;
/// Stops that are nearer to each other than this make a hard edge.
constexpr float narrowest_blend = 1e-20f;

std::string color_code(const vec4& color) {
    return fmt::format("vec4({:.9e}, {:.9e}, {:.9e}, {:.9e})", color.r, color.g, color.b, color.a);
}

bool blends_into(const Ramp& ramp, std::size_t stop) {
    return ramp.interpolation != Ramp::Interpolation::constant &&
           ramp.stops[stop].at - ramp.stops[stop - 1].at > narrowest_blend;
}

/// 0 at the previous stop, and 1 at this one.
std::string share_code(const Ramp& ramp, std::size_t stop, std::string_view value) {
    const float start = ramp.stops[stop - 1].at;
    return fmt::format("(({} - ({:.9e})) / {:.9e})", value, start, ramp.stops[stop].at - start);
}

}  // namespace

Ramp read_ramp(const OrderedJsonCursor& node) {
    Ramp ramp{.interpolation = Ramp::Interpolation(node["interpolation"].choice({"linear", "smooth", "constant"}))};
    const OrderedJsonCursor stops = node["stops"];
    if (!stops) {
        ramp.stops = {{0, {0, 0, 0, 1}}, {1, vec4(1)}};
        return ramp;
    }
    if (!stops.json().is_array() || stops.json().empty() || stops.json().size() > max_stops) {
        stops.fail("must be a list of 1 to {} stops", max_stops);
    }
    for (std::size_t index = 0; index < stops.json().size(); ++index) {
        const OrderedJsonCursor entry(stops.json()[index], fmt::format("{}[{}]", stops.place(), index));
        entry.allow_only({"at", "color"});
        if (!entry["at"] || !entry["color"]) entry.fail(R"(needs "at" and "color")");
        Ramp::Stop stop{float(entry["at"].number_between(-farthest_stop, farthest_stop, 0)), vec4(1)};
        const uint size = read_numbers(entry["color"], stop.color);
        if (size == 2) entry["color"].fail("must be a grey, or 3 or 4 numbers");
        if (size == 1) stop.color = vec4(vec3(stop.color.r), 1);
        ramp.size = std::max(ramp.size, size);
        ramp.stops.push_back(stop);
    }
    std::ranges::stable_sort(ramp.stops, {}, &Ramp::Stop::at);
    return ramp;
}

std::string ramp_code(const Ramp& ramp, std::string_view value) {
    std::string code = color_code(ramp.stops.front().color);
    for (std::size_t stop = 1; stop < ramp.stops.size(); ++stop) {
        const std::string share = share_code(ramp, stop, value);
        const std::string weight =
            !blends_into(ramp, stop) ? fmt::format("step({:.9e}, {})", ramp.stops[stop].at, value)
            : ramp.interpolation == Ramp::Interpolation::smooth ? fmt::format("graph_ease({})", share)
                                                                : fmt::format("clamp({}, 0, 1)", share);
        code = fmt::format("mix({}, {}, {})", code, color_code(ramp.stops[stop].color), weight);
    }
    return code;
}

std::string ramp_slope_code(const Ramp& ramp, std::string_view value) {
    std::string code = "vec4(0)";
    for (std::size_t stop = 1; stop < ramp.stops.size(); ++stop) {
        if (!blends_into(ramp, stop)) continue;
        const Ramp::Stop& from = ramp.stops[stop - 1];
        const Ramp::Stop& to = ramp.stops[stop];
        code +=
            fmt::format(" + {} * ({}({}) / {:.9e})", color_code(to.color - from.color),
                        ramp.interpolation == Ramp::Interpolation::smooth ? "graph_ease_slope" : "graph_clamp_slope",
                        share_code(ramp, stop, value), to.at - from.at);
    }
    return code;
}

}  // namespace oriel::graph
