// Writes a path-traced picture to the HDR image, with its highlights: see HdrInput.
#version 460
#include "gpu/heap.glsl"
#include "render/path/film.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DevelopFilmParameters p;
};

// The samples' glow is taken to have two values: the least, and one that gives the same mean and variance. The
// samples that saw the background lack the light of the surfaces, so the excess may be negative.
vec4 highlight_of(FilmGuide guide, vec3 radiance) {
    const float mean = peak_of(guide.glow) / p.film.sample_count;
    const float excess = mean - guide.least_glow;
    const float variance = guide.squared_glow / p.film.sample_count - mean * mean;
    if (!(excess > 0.01 * mean && variance > 0)) return vec4(0);
    const float share = excess * excess / (excess * excess + variance);
    const float sky = min(guide.sky / p.film.sample_count, share);
    const vec3 reflected = max(radiance - (guide.glow + guide.veil) / p.film.sample_count, 0);
    return vec4(guide.glow / p.film.sample_count * (excess / mean) - reflected * sky / max(1 - sky, 1e-3), share);
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = film_index(p.film, gl_WorkGroupID.z, view.size, pixel);
    const vec4 exposure = vec4(vec3(view.exposure), 1);
    imageStore(images[p.hdr], view.atlas_offset + pixel, min(p.radiance.at[index] * exposure, p.largest_value));
    imageStore(images[p.highlights], view.atlas_offset + pixel,
               clamp(highlight_of(p.film.guides.at[index], p.radiance.at[index].rgb) * exposure, -p.largest_value,
                     p.largest_value));
}
