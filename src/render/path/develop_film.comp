// Makes the picture of the film's sums: its filtered light times its albedo, and all that had no noise.
#version 460
#include "render/path/film.glsl"

layout(constant_id = 2) const bool is_denoised = false;

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DevelopFilmParameters p;
};

bool is_seen_indirectly(FilmGuide guide) {
    return 2 * guide.indirect > p.film.sample_count;
}

// Behind glass or water, the albedo itself has the noise of the paths' choices. Where its halves disagree it is
// smoothed, over so few pixels because the errors of neighbours cancel.
mat3 smoothed_albedos(ivec2 size, ivec2 pixel, FilmGuide own) {
    const mat3 albedos = albedos_of(own, p.film.sample_count);
    if (!is_seen_indirectly(own)) return albedos;
    mat3 sum = mat3(0);
    float total = 0;
    float squared_error = 0;
    for (int tap = 0; tap < 9; ++tap) {
        const ivec2 offset = ivec2(tap % 3, tap / 3) - 1;
        const FilmGuide near =
            p.film.guides.at[film_index(p.film, gl_WorkGroupID.z, size, clamp(pixel + offset, ivec2(0), size - 1))];
        const float weight = is_seen_indirectly(near) ? (2 - abs(offset.x)) * (2 - abs(offset.y)) : 0;
        sum += albedos_of(near, p.film.sample_count) * weight;
        squared_error += near.albedo_error * near.albedo_error * weight;
        total += weight;
    }
    const float relative_error = sqrt(squared_error * total) / p.film.sample_count / peak_of(sum[0]);
    const mat3 smoothed = albedos + (sum / total - albedos) * smoothstep(0.05, 0.2, relative_error);
    // These two channels also hold what surfaces give off, which a black one's neighbours must not multiply.
    return mat3(min(smoothed[0], 2 * albedos[0]), smoothed[1], min(smoothed[2], 2 * albedos[2]));
}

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
        const mat3 albedos = smoothed_albedos(view.size, pixel, guide);
        channels = mat3(modulate(light.direct.rgb, albedos[0]), modulate(light.matte.rgb, albedos[1]),
                        modulate(light.glossy.rgb, albedos[2]));
    }
    p.radiance.at[index] =
        vec4(channels * vec3(1) + (guide.glow + guide.veil) / count, clamp((count - guide.uncovered) / count, 0, 1));
}
