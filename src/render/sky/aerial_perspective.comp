// What the atmosphere adds and takes along the rays of each view, slice by slice.
#version 460

#include "render/sky/air.glsl"
#include "render/sky/sky_pass_data.h"

layout(local_size_x = 8, local_size_y = 4) in;
layout(push_constant, scalar) uniform Push {
    AirGridParameters p;
};

void main() {
    const Air air = p.air.at[gl_WorkGroupID.z];
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, air.aerial.size))) return;
    const View view = p.views.at[gl_WorkGroupID.z];
    const AirRay ray = air_ray(view, cell * ray_spacing(air.aerial, view));
    const SkyRay path = sky_ray(air.sky, air.sky.altitude + ray.origin.y / 1000, ray.direction);
    Hazes cells = Hazes(address_of(p.air, air.aerial));
    Haze haze = no_haze;
    for (uint slice = 0; slice < aerial_slices; ++slice) {
        const vec2 ends = vec2(aerial_distance(max(slice, 1) - 1), aerial_distance(slice)) / 1000;
        scatter_piece(haze, air.sky.atmosphere, path, ends.x, ends.y, air.aerial_scale);
        cells.at[index_in(air.aerial, cell, slice)] = Haze(haze.light * air.sky.sunlight, haze.through);
    }
}
