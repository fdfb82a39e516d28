// Reads the points of a path-traced picture that automatic exposure goes by.
#version 460
#include "render/core/lattice.glsl"
#include "render/lighting/meter.glsl"
#include "render/path/film.glsl"

layout(local_size_x = 32) in;
layout(push_constant, scalar) uniform Push {
    DevelopFilmParameters p;
};

void main() {
    const ivec2 size = p.views.at[gl_WorkGroupID.z].size;
    const uint index =
        film_index(p.film, gl_WorkGroupID.z, size, lattice_pixel(size, gl_GlobalInvocationID.x, metered_points));
    const FilmGuide guide = p.film.guides.at[index];
    const uint kind = 2 * guide.guided > p.film.sample_count ? point_lit
                      : 2 * guide.sky > p.film.sample_count  ? point_of_sky
                                                             : point_unlit;
    p.points.at[gl_WorkGroupID.z * metered_points + gl_GlobalInvocationID.x] =
        MeteredPoint(peak_of(straight(p.radiance.at[index])), kind);
}
