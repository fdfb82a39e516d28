#include "engine/frame/up_axis.h"

#include "base/error.h"
#include "scene/components/water.h"

namespace oriel::inline v1 {

void check_up_axis(const scene::World& world, const RenderSettings& settings) {
    if (!world.is_z_up()) return;
    const auto refuse_if = [&](bool is_used, std::string_view what) {
        if (is_used) fail("{}: has +Z up, but {} needs +Y up", world.source, what);
    };
    for (const uint entity : world.landform_holders())
        refuse_if(true, "the terrain or scatter of " + world.label(entity));
    for (const uint entity : world.holders<scene::component::Water>())
        refuse_if(true, "the water of " + world.label(entity));
    refuse_if(settings.atmosphere.enabled, "atmosphere.enabled");
    refuse_if(settings.clouds.enabled, "clouds.enabled");
    refuse_if(settings.fog.enabled && settings.fog.density > 0 && settings.fog.falloff > 0, "fog.falloff");
}

}  // namespace oriel::inline v1
