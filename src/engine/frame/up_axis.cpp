#include "engine/frame/up_axis.h"

#include "base/error.h"
#include "scene/components/water.h"

namespace oriel::inline v1 {

void check_up_axis(const scene::World& world, const RenderSettings& settings) {
    if (!world.is_z_up()) return;
    const auto refuse = [&](std::string_view what) { fail("{}: has +Z up, but {} needs +Y up", world.source, what); };
    for (const uint entity : world.landform_holders()) refuse("the terrain or scatter of " + world.label(entity));
    for (const uint entity : world.holders<scene::component::Water>()) refuse("the water of " + world.label(entity));
    if (settings.atmosphere.enabled) refuse("atmosphere.enabled");
    if (settings.clouds.enabled) refuse("clouds.enabled");
    if (settings.fog.enabled && settings.fog.density > 0 && settings.fog.falloff > 0) refuse("fog.falloff");
}

}  // namespace oriel::inline v1
