#include "scene/components/light.h"

#include "asset/input_limits.h"
#include "base/error.h"
#include "scene/components/define_component.h"
#include "scene/io/degrees.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset light_presets[] = {
    {"Light", "sun",
     R"({"position": [2, 3, 1], "look_at": [0, 0, 0], "light": {"type": "directional", "intensity": 3}})"},
    {"Light", "point light", R"({"position": [0, 2, 0], "light": {"type": "point", "intensity": 20, "range": 15}})"},
    {"Light", "spot light", R"({"position": [0, 3, 0], "rotation": [-0.7071, 0, 0, 0.7071],
                                "light": {"type": "spot", "intensity": 60, "range": 15}})"},
    {"Light", "rectangular light", R"({"position": [0, 3, 0], "rotation": [-0.7071, 0, 0, 0.7071],
                                       "light": {"type": "rectangle", "intensity": 40, "size": [1, 0.5]}})"}};

}  // namespace

constinit const ComponentType Light::component_type =
    define_component<Light>({.key = "light",
                             .help = "A directional, point, spot or rectangular light",
                             .limit = {.things = "lights", .most = limits::lights, .counts_hidden = true},
                             .stays_on_placeholder = true,
                             .editor = {.icon = "light", .presets = light_presets}});

Fields Light::fields() {
    return {
        field<&Light::type>("type", "The kind of light. All but a point light shine down -Z")
            .one_of({"directional", "point", "spot", "rectangle"}),
        field<&Light::color>("color", "The light's colour, which multiplies its intensity")
            .range(0, 1)
            .in("linear RGB"),
        field<&Light::intensity>("intensity", "The light's strength")
            .range(0, 1e12)
            .in("lux if directional, else candela"),
        field<&Light::range>("range", "The distance at which the light ends, unless it is directional; 0 is unlimited")
            .range(0, 1e9)
            .in("metres"),
        degrees_field<&Light::inner_cone_radians>("inner_cone",
                                                  "The angle from a spot light's axis at which it starts to fade")
            .range(0, 90),
        degrees_field<&Light::outer_cone_radians>("outer_cone", "The angle from a spot light's axis at which it ends")
            .positive(90),
        field<&Light::casts_shadows>("casts_shadows", "Whether geometry blocks the light"),
        field<&Light::radius>("radius", "The radius of a point or spot light, which softens its path-traced shadows")
            .range(0, 1e9)
            .in("metres"),
        degrees_field<&Light::angle_radians>(
            "angle",
            "The angular diameter of a directional light, which softens its path-traced shadows. The sun's is 0.53")
            .range(0, 90),
        field<&Light::size>("size", "The width and the height of a rectangular light").range(1e-6, 1e9).in("metres"),
        field<&Light::visibility_mask>("visibility_mask", "A bit for each visibility layer that the light shines on")
            .range(0, all_layers)};
}

Light Light::load(Light entry, const ComponentSource& source, const Light*) {
    if (entry.type == LightType::spot && entry.inner_cone_radians > entry.outer_cone_radians) {
        fail("{}/inner_cone is {}, but must not exceed outer_cone, {}", source.place,
             degrees_of(entry.inner_cone_radians), degrees_of(entry.outer_cone_radians));
    }
    return entry;
}

}  // namespace oriel::scene::component
