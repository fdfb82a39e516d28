// Places on a SunMap.
#ifndef ORIEL_RENDER_RAY_SUN_MAP_GLSL
#define ORIEL_RENDER_RAY_SUN_MAP_GLSL

#include "render/ray/ray_data.h"

// The address of one sun's map, given that of the first's.
uint64_t sun_map_at(uint64_t first, uint sun) {
    const uint side = SunMaps(first).at[0].side;
    return first + sun * (sun_map_words + side * side) * 4;
}

// Right, down and toward the sun, in texels, from an offset from the map's centre.
vec3 place_on(SunMap map, vec3 offset) {
    return offset * map.axes * map.texels_per_metre;
}

// The column and the row of a place, in the grid of some SunHulls.
uvec2 slabs_at(vec4 grid, vec2 place) {
    return uvec2(clamp((place - grid.xy) * grid.zw, 0, sun_slabs - 1));
}

#endif
