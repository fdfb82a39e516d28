// Makes the picture of the film's sums: its filtered light times its albedo, and all that had no noise.
#version 460
#include "render/path/film.glsl"

layout(constant_id = 2) const bool is_denoised = false;

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DevelopFilmParameters p;
};

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = film_index(p.film, gl_WorkGroupID.z, view.size, pixel);
    const FilmGuide guide = p.film.guides.at[index];
    const float count = p.film.sample_count;
    mat3 channels = (columns_of(p.film.early.at[index]) + columns_of(p.film.late.at[index])) / count;
    if (is_denoised) {
        const DenoisedLight light = p.denoised.at[index];
        channels = matrixCompMult(mat3(light.direct.rgb, light.matte.rgb, light.glossy.rgb),
                                  albedos_of(guide, p.film.sample_count));
    }
    p.radiance.at[index] =
        vec4(channels * vec3(1) + (guide.glow + guide.veil) / count, clamp((count - guide.uncovered) / count, 0, 1));
}
