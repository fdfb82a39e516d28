// Which lights get shadows in a view, and how large their maps are. It follows from that view alone.
#pragma once

#include "proxy/settings/shadow_settings.h"
#include "proxy/view.h"
#include "render/light/light_store.h"

namespace oriel {

struct ShadowChoice {
    const HeldLight* light = nullptr;
    uint side = 0;            // of each map, in texels; a multiple of 32
    uint faces = 0;           // see LightShadow
    bool fits_scene = false;  // of a sun
};

/// In the order of the world's lights.
std::vector<ShadowChoice> choose_shadows(const ViewProxy& view, const WorldLights& lights,
                                         const ShadowSettings& settings, bool has_atmosphere);

}  // namespace oriel
