// The lights and the sky that apply in a view.
#ifndef ORIEL_RENDER_LIGHTING_VIEW_LIGHTING_GLSL
#define ORIEL_RENDER_LIGHTING_VIEW_LIGHTING_GLSL

#include "render/light/environment.glsl"
#include "render/lighting/lighting_data.h"
#include "render/material/brdf.glsl"

const bool with_media = (light_features & feature_media) != 0;
const bool with_cache = (light_features & feature_cache) != 0;
const bool with_light_masks = (light_features & feature_light_masks) != 0;

bool shines_on(PunctualLight light, uint visibility_layers) {
    return !with_light_masks || passes_mask(light.flags, visibility_layers);
}

// A view's lights and sky: the one captured for it, or else its world's environment.
WorldLighting lighting_of(LightTables light, ViewRow view, uint view_index) {
    WorldLighting world = light.worlds.at[view.lighting];
    if (!with_media || light.media.at[view_index].has_atmosphere == 0) return world;
    const SkyImages images = light.media.at[view_index].images;
    return WorldLighting(images.panorama, images.panorama, images.prefiltered, light.media.at[view_index].sky.scale, 0,
                         world.first_light, world.light_count, 0, 0, uvec3(0));
}

#endif
