// One reflection probe, as a point meets it.
#ifndef ORIEL_RENDER_AMBIENT_PROBES_GLSL
#define ORIEL_RENDER_AMBIENT_PROBES_GLSL

#include "render/core/view.glsl"
#include "render/light/light_data.h"
#include "render/material/brdf.glsl"
#include "render/probe/probe_data.h"

// A wall on the box counts as inside, whatever the rounding: the box is grown by this share of its shortest side.
const float box_margin = 5e-4;

vec3 to_probe_axes(Probe probe, vec3 vector) {
    return vector * mat3(probe.axis_x, probe.axis_y, cross(probe.axis_x, probe.axis_y));
}

// `point` is in the probe's axes, and known to within `error` metres.
float probe_weight(Probe probe, vec3 point, float error) {
    const float margin = error + 2 * box_margin * min(min(probe.half_size.x, probe.half_size.y), probe.half_size.z);
    const float outside = length(max(abs(point) - probe.half_size - margin, 0));
    return outside == 0 ? 1 : outside < probe.blend_distance ? 1 - smoothstep(0, probe.blend_distance, outside) : 0;
}

// `place` runs from 0 to 1 over a map that starts at the column `left`.
vec3 sample_probe_map(uint image, vec2 size, vec2 place, uint steps, uint left) {
    const vec2 texel = place * steps + vec2(left, 0) + 0.5;
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[clamp_sampler])), texel / size,
                      0)
        .rgb;
}

vec3 sample_probe_band(Probe probe, vec2 place, uint band) {
    const vec2 size = vec2(probe_band_left(band_count), finest_probe_band_steps + 1);
    return sample_probe_map(probe.bands, size, place, probe_band_steps(band), probe_band_left(band));
}

vec2 probe_place(vec3 direction) {
    return to_octahedron(direction) * 0.5 + 0.5;
}

vec3 probe_irradiance(Probe probe, vec3 normal) {
    return sample_probe_band(probe, probe_place(to_probe_axes(probe, normal)), band_count - 1);
}

// The picture is taken to lie on the box (Lagarde and Zanuttini 2012, "Local image-based lighting with parallax-
// corrected cubemaps"). A lobe that starts near that wall covers less of it than one from where the picture was taken.
void project_on_box(Probe probe, vec3 point, inout vec3 direction, inout float alpha) {
    const vec3 start = clamp(point, -probe.half_size, probe.half_size);
    const vec3 lengths = (probe.half_size - start * sign(direction)) / max(abs(direction), 1e-12);
    const float reach = min(min(lengths.x, lengths.y), lengths.z);
    const vec3 seen = start + direction * reach - probe.capture_offset;
    const float wide = smoothstep(0.1, 1, alpha);  // such a lobe meets many walls
    direction = mix(unit_or(seen, direction), direction, wide * 0.99);
    alpha = min(alpha * mix(min(reach / max(length(seen), 1e-30), 2), 1, wide), 1);
}

// As sample_lobe in environment.glsl.
vec3 probe_radiance(Probe probe, vec3 point, vec3 direction, float alpha) {
    direction = unit_or(to_probe_axes(probe, direction), vec3(0, 1, 0));
    if (probe.box_projection != 0) project_on_box(probe, point, direction, alpha);
    const vec2 place = probe_place(direction);
    const float width = alpha / finest_band_alpha;
    const float band = log2(max(width, 1));
    const uint sharper = min(uint(band), band_count - 2);
    const vec3 near = sample_probe_band(probe, place, sharper);
    if (width >= 1) return mix(near, sample_probe_band(probe, place, sharper + 1), band - sharper);
    return mix(sample_probe_map(probe.sharp, vec2(probe.steps + 1), place, probe.steps, 0), near, width);
}

#endif
