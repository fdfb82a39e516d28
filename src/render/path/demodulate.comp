// Divides each pixel's light by its albedo, and takes the difference of its two halves for its error.
#version 460
#include "render/path/denoise.glsl"

// One sample may be wrong by as much as it holds.
vec4 light_of_channel(vec3 early, vec3 late, vec3 albedo) {
    const uint count = p.film.sample_count;
    const vec3 mean = demodulate((early + late) / count, albedo);
    const vec3 error = count > 1 ? demodulate((early / early_samples(p.film) - late / (count / 2)) / 2, albedo) : mean;
    return vec4(mean, dot(error, error));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_picture(pixel)) return;
    const uint index = index_of(pixel);
    const FilmGuide guide = p.film.guides.at[index];
    const mat3 albedos = albedos_of(guide, p.film.sample_count);
    const mat3 early = columns_of(p.film.early.at[index]);
    const mat3 late = columns_of(p.film.late.at[index]);
    p.target.at[index] =
        DenoisedLight(light_of_channel(early[0], late[0], albedos[0]), light_of_channel(early[1], late[1], albedos[1]),
                      light_of_channel(early[2], late[2], albedos[2]));
    p.shapes.at[index] = guide.guided > 0 ? vec4(guide.normal, guide.nearness) / guide.guided : vec4(0);
    const vec3 brightest = vec3(peak_of(albedos[0]), peak_of(albedos[1]), peak_of(albedos[2]));
    p.trust.at[index] = packUnorm4x8(vec4((brightest - least_albedo) / (4 * least_albedo), 0));
}
