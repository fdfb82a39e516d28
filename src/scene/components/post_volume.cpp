#include "scene/components/post_volume.h"

#include "scene/components/define_component.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset post_volume_presets[] = {
    {"Effect", "post volume", R"({"position": [0, 1, 0], "post_volume": {}})"}};

}  // namespace

constinit const ComponentType PostVolume::component_type =
    define_component<PostVolume>({.key = "post_volume",
                                  .help = "A region in which cameras get other post-processing",
                                  .editor = {.icon = "volume", .has_size_box = true, .presets = post_volume_presets}});

}  // namespace oriel::scene::component
