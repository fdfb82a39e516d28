// Divides each pixel's light by its albedo, and takes the difference of its two halves for its error.
#version 460
#include "render/path/denoise.glsl"

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_picture(pixel)) return;
    const uint index = index_of(pixel);
    const FilmGuide guide = p.film.guides.at[index];
    const uint count = p.film.sample_count;
    const mat3 albedos = albedos_of(guide, count);
    const mat3 early = columns_of(p.film.early.at[index]);
    const mat3 late = columns_of(p.film.late.at[index]);
    const mat3 mean = (early + late) / count / albedos;
    // One sample may be wrong by as much as it holds.
    const mat3 error = count > 1 ? (early / early_samples(p.film) - late / (count / 2)) / 2 / albedos : mean;
    p.target.at[index] = DenoisedLight(vec4(mean[0], dot(error[0], error[0])), vec4(mean[1], dot(error[1], error[1])),
                                       vec4(mean[2], dot(error[2], error[2])));
    p.shapes.at[index] = guide.guided > 0 ? vec4(guide.normal, guide.nearness) / guide.guided : vec4(0);
}
