#include "scene/components/spline.h"

#include "asset/input_limits.h"
#include "scene/components/define_component.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset spline_presets[] = {
    {"Landscape", "road",
     R"({"spline": {"points": [{"position": [-15, 0, 0]}, {"position": [0, 0, 3]}, {"position": [15, 0, 0]}],
        "flatten": {}, "clear_scatter": {}}})"},
    {"Landscape", "river",
     R"({"spline": {"points": [{"position": [-15, 0, 0]}, {"position": [0, -0.3, 3]}, {"position": [15, -0.6, 0]}],
        "width": 5, "flatten": {"depth": 0.8}, "clear_scatter": {}}, "water": {}})"}};

}  // namespace

constinit const ComponentType Spline::component_type = define_component<Spline>(
    {.key = "spline",
     .help = "A curved strip that shapes and paints terrain and clears scatter. With `water` beside it, it is a river",
     .editor = {.icon = "spline",
                .starter_json = R"({"points": [{"position": [-5, 0, 0]}, {"position": [5, 0, 0]}]})",
                .presets = spline_presets}});

Spline Spline::load(Entry entry, const ComponentSource& source, const Spline*) {
    if (entry.points.size() > limits::spline_points) {
        fail("{}/points has {} entries, but the limit is {}; split the spline", source.place, entry.points.size(),
             limits::spline_points);
    }
    return {std::move(entry)};
}

Box Spline::bounds(const dmat4& world_from_entity) const {
    const Curve curve(*this, world_from_entity);
    Box box;
    for (const auto& [position, half_width] : curve.vertices())
        box.add({position - dvec3(half_width, 0, half_width), position + dvec3(half_width, 0, half_width)});
    return box;
}

}  // namespace oriel::scene::component
