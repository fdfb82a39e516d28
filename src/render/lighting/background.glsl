#ifndef ORIEL_RENDER_LIGHTING_BACKGROUND_GLSL
#define ORIEL_RENDER_LIGHTING_BACKGROUND_GLSL

#include "render/lighting/view_lighting.glsl"
#include "render/sky/atmosphere.glsl"

// What a camera sees in a direction where nothing is hit.
vec3 background(LightTables tables, ViewRow view, uint view_index, WorldLighting world, vec3 direction) {
    const float pixel_radians = view.orthographic != 0 ? 0 : view.gradient_scale / view.pixels_per_metre;
    if (with_media && tables.media.at[view_index].has_atmosphere != 0) {
        const Media media = tables.media.at[view_index];
        return sample_clear_sky(media.sky, media.images.clear, direction) +
               sun_disc(media.sky, media.sun_radius, direction, pixel_radians);
    }
    return sample_panorama(world.background, panorama_place(world, direction), pixel_radians) * world.scale;
}

#endif
