#include "scene/components/water.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "scene/components/define_component.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset water_presets[] = {
    {"Landscape", "water", R"({"position": [0, 0.3, 0], "water": {"size": [40, 40]}})"}};

}  // namespace

constinit const ComponentType Water::component_type =
    define_component<Water>({.key = "water",
                             .help = "A lake or a sea, level with the entity's position, or a river along its `spline`",
                             .limit = {.things = "waters", .most = limits::waters},
                             .has_object_id = true,
                             .editor = {.icon = "water", .has_size_box = true, .presets = water_presets}});

Box Water::bounds(const dmat4& world_from_entity) const {
    constexpr double sea_metres = 40;  // the width of the patch that stands for an endless sea
    const dvec2 half = size.value_or(dvec2(sea_metres)) / 2.0;
    Box box = transformed({{-half.x, 0, -half.y}, {half.x, 0, half.y}}, world_from_entity);
    box.max.y = box.min.y = world_from_entity[3].y;
    if (size) box.min.y -= depth.value_or(std::min(half.x, half.y)) * glm::length(world_from_entity[1]);
    return box;
}

}  // namespace oriel::scene::component
