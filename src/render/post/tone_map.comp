// Adds the bloom to one sample of a picture, and takes it through exposure, grading and the tone curve.
#version 460

#include "gpu/parameters.glsl"
#include "render/core/view.glsl"
#include "render/post/accumulate.glsl"
#include "render/post/bloom.glsl"
#include "render/post/grade.glsl"
#include "render/post/tone_curves.glsl"

layout(constant_id = 2) const uint steps = 0;

layout(local_size_x = 16, local_size_y = 8) in;
LARGE_PARAMETERS(ToneMapParameters);

bool takes(uint step) {
    return (steps & step) != 0;
}

vec3 graded_light(ViewRow view, ivec2 pixel, vec3 light) {
    if (takes(step_balance)) light = max(p.grade.balance * light, 0);
    if (takes(step_contrast)) light = with_contrast(p.grade, min(light, largest_half));
    return takes(step_vignette) ? light * vignette_at(p.grade, view, pixel) : light;
}

vec3 graded_display(vec3 light) {
    if (!takes(step_levels | step_tables)) return light;
    const vec3 encoded = to_srgb(light);
    const vec3 levelled = takes(step_levels) ? with_levels(p.grade, encoded) : encoded;
    vec3 graded = levelled;
    for (uint table = 0; takes(step_tables) && table < p.grade.table_count; ++table) {
        graded += (through_table(p.grade.tables[table], levelled) - levelled) * p.grade.table_weights[table];
    }
    // What is not changed is spared the rounding of the way back.
    return graded == encoded ? light : from_srgb(clamp(graded, 0, 1));
}

vec3 shown_color(ViewRow view, ivec2 pixel, vec3 light) {
    return graded_display(tone_map(p.tone_operator, graded_light(view, pixel, light)));
}

vec3 shown_in_parts(ViewRow view, ivec2 pixel, vec3 light, float scale) {
    const vec4 highlight = texelFetch(textures[p.highlights], view.atlas_offset + pixel, 0);
    const vec3 excess = highlight.a > 0 ? min(highlight.rgb * scale, light) : vec3(0);
    return mix(shown_color(view, pixel, light - excess),
               shown_color(view, pixel, clamp(light - excess + excess / max(highlight.a, 1e-6), 0, 1e30)), highlight.a);
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const float scale = display_scale(p.exposures, p.views, gl_GlobalInvocationID.z);
    const vec4 stored = texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0);
    vec4 color = mix(finite_or_black(stored), vec4(p.largest_value), greaterThan(stored, vec4(p.largest_value)));

    vec3 glow = vec3(0);
    if (takes(step_bloom) && last_bloom_level(p.bloom, view) > 0) {
        glow = enlarged(p.bloom_sums, view, 1, pixel) * p.bloom_intensity;
        const vec3 spread = glowing(p.bloom, finite_or_black(stored * scale).rgb) * p.bloom_intensity;
        color.rgb = max(color.rgb + (glow - spread) / scale, 0);
    }
    const vec4 radiance =
        accumulate(p.linear_sum, p.display.samples_taken, index, vec4(color.rgb / view.exposure, color.a));
    if (uint64_t(p.linear) != 0) p.linear.at[index] = radiance;

    // Additive light over no background covers nothing, and straight alpha could not show it.
    const vec3 exposed = min(color.rgb * scale, 1e30);
    const float alpha = min(color.a > 0 ? max(color.a, peak_of(glow)) : peak_of(exposed), 1);
    const vec3 shown = takes(step_highlights) && alpha == 1 ? shown_in_parts(view, pixel, exposed, scale)
                                                            : shown_color(view, pixel, straight(vec4(exposed, alpha)));
    if (takes(step_to_image)) {
        imageStore(images[p.target], view.atlas_offset + pixel, vec4(to_srgb(shown), alpha));
    } else {
        add_to_display(p.display, index, pixel, vec4(shown, 1) * alpha);
    }
}
