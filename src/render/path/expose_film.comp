// Adds the finished paths to the film, sample by sample, so that the sums do not depend on how many were traced at
// once.
#version 460
#include "render/core/directions.glsl"
#include "render/path/film.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ExposeFilmParameters p;
};

// It leaves room for the sums of all samples, and of their squares.
vec3 bounded(vec3 light) {
    return min(finite_or_black(vec4(light, 0)).rgb, 1e17);
}

vec4 sum_at(uint sum) {
    return p.sums.at[place_of_sum(p.slots, sum)];
}

vec3 sum_of_kinds(uint first) {
    return bounded((sum_at(first) + sum_at(first + 1) + sum_at(first + 2)).rgb);
}

void add_guide(inout FilmGuide sum, PathGuide guide, bool is_early) {
    sum.matte += bounded(guide.matte);
    sum.glossy += bounded(guide.glossy);
    if (guide.distance < 0) {
        sum.indirect += 1;
        sum.albedo_error += peak_of(bounded(guide.matte + guide.glossy)) * (is_early ? 1 : -1);
    }
    if (guide.distance != 0) {
        sum.guided += 1;
        sum.nearness += 1 / abs(guide.distance);
        sum.normal += from_octahedron(unpackSnorm2x16(guide.normal));
    }
}

void add_glow_and_veil(inout FilmGuide sum, vec4 glow_sum, vec4 veil_sum, bool is_first) {
    const vec3 glow = bounded(glow_sum.rgb);
    sum.glow += glow;
    precise float squared = sum.squared_glow + peak_of(glow) * peak_of(glow);
    sum.squared_glow = squared;
    sum.least_glow = is_first ? peak_of(glow) : min(sum.least_glow, peak_of(glow));
    sum.veil += bounded(veil_sum.rgb);
    sum.uncovered += glow_sum.w;
    sum.sky += float(veil_sum.w == fate_sky);
}

void main() {
    const ivec2 size = p.views.at[gl_WorkGroupID.z].size;
    const ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 pixel = place + ivec2(0, p.slots.first_row);
    if (any(greaterThanEqual(pixel, size)) || place.y >= p.slots.rows) return;
    const uint index = film_index(p.film, gl_WorkGroupID.z, size, pixel);
    FilmGuide guide = p.film.guides.at[index];
    for (uint taken = 0; taken < p.samples; ++taken) {
        const uint view = taken * p.slots.views_per_sample + gl_WorkGroupID.z;
        const uint slot = (view * p.slots.rows + place.y) * p.slots.width + place.x;
        const uint number = p.slots.first_sample + taken;
        const vec4 veil = sum_at(slot * sums_per_path + sum_of_veil);
        add_guide(guide, p.guides.at[slot], number < early_samples(p.film));
        add_glow_and_veil(guide, sum_at(slot * sums_per_path + sum_of_glow), veil, number == 0);

        FilmLights lights = number < early_samples(p.film) ? p.film.early : p.film.late;
        const FilmLight light = lights.at[index];
        const vec3 later = sum_of_kinds(slot * sums_per_path + kind_count);
        const bool is_glossy = veil.w == fate_glossy;
        lights.at[index] =
            FilmLight(light.direct + sum_of_kinds(slot * sums_per_path), is_glossy ? light.matte : light.matte + later,
                      is_glossy ? light.glossy + later : light.glossy);
    }
    p.film.guides.at[index] = guide;
}
