// The light that falls on water.
#ifndef ORIEL_RENDER_WATER_DAYLIGHT_GLSL
#define ORIEL_RENDER_WATER_DAYLIGHT_GLSL

#include "render/lighting/ambient.glsl"
#include "render/lighting/punctual.glsl"
#include "render/water/patch.glsl"

const vec3 straight_up = vec3(0, 1, 0);

struct Daylight {
    Surroundings around;  // of the surface
    vec3 sky;             // its irradiance there, over pi
    vec3 sun;             // of the air's sun, or else of the world's first directional light
    vec3 to_sun;
};

// On the surface above a point.
Daylight daylight_over(LightTables tables, ViewRow view, uint view_index, WaterBody body, vec3 point) {
    point.y = max(point.y, body.center.y);
    const WorldLighting world = lighting_of(tables, view, view_index);
    Surroundings around =
        surroundings_in_air(tables, view, view_index, world, point, mat3(straight_up, straight_up, straight_up));
    Daylight day = Daylight(around, irradiance_from(around, around.cached.front, straight_up), vec3(0), straight_up);
    if (world.light_count == 0) return day;
    const uint sun = with_media && tables.media.at[view_index].sun != no_sun ? tables.media.at[view_index].sun : 0;
    const PunctualLight light = light_of(tables, world, sun);
    if ((light.flags & light_directional) == 0 || light.backward.y <= 0 || !shines_on(light, body.visibility_layers))
        return day;
    day.to_sun = light.backward;
    day.sun = light.intensity;
    if (with_media) day.sun *= light_through_media(tables.media, view_index, sun, point);
    return day;
}

// The irradiance of a level surface, over pi.
vec3 whole_of(Daylight day) {
    return day.sky + day.sun * day.to_sun.y / pi;
}

#endif
