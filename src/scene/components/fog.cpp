#include "scene/components/fog.h"

#include "scene/components/define_component.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset fog_presets[] = {{"Effect", "fog", R"({"position": [0, 1, 0], "fog": {"size": [4, 2, 4]}})"}};

}  // namespace

constinit const ComponentType Fog::component_type =
    define_component<Fog>({.key = "fog",
                           .help = "A volume of fog",
                           .editor = {.icon = "volume", .has_size_box = true, .presets = fog_presets}});

}  // namespace oriel::scene::component
