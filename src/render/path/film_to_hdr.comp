// Writes a path-traced picture to the HDR image, with its highlights: see HdrInput.
#version 460
#include "gpu/heap.glsl"
#include "render/path/film.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    DevelopFilmParameters p;
};

// The samples' glow is taken to have two values: the least, and one that gives the same mean and variance.
vec4 highlight_of(FilmGuide guide) {
    const float mean = peak_of(guide.glow) / p.film.sample_count;
    const float excess = mean - guide.least_glow;
    const float variance = guide.squared_glow / p.film.sample_count - mean * mean;
    if (!(excess > 0.01 * mean && variance > 0)) return vec4(0);
    return vec4(guide.glow / p.film.sample_count * (excess / mean), excess * excess / (excess * excess + variance));
}

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = film_index(p.film, gl_WorkGroupID.z, view.size, pixel);
    const vec4 exposure = vec4(vec3(view.exposure), 1);
    imageStore(images[p.hdr], view.atlas_offset + pixel, min(p.radiance.at[index] * exposure, p.largest_value));
    imageStore(images[p.highlights], view.atlas_offset + pixel,
               min(highlight_of(p.film.guides.at[index]) * exposure, p.largest_value));
}
