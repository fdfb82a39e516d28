// From exposed light to what the display shows: grading and the tone curve. The shader declares `p.grade`.
#ifndef ORIEL_RENDER_POST_SHOWN_COLOR_GLSL
#define ORIEL_RENDER_POST_SHOWN_COLOR_GLSL

#include "render/core/color.glsl"
#include "render/post/grade.glsl"
#include "render/post/tone_curves.glsl"

layout(constant_id = 2) const uint steps = 0;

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

vec3 shown_color(uint tone_operator, ViewRow view, ivec2 pixel, vec3 light) {
    return graded_display(tone_map(tone_operator, graded_light(view, pixel, light)));
}

// A texel of an HDR image, within what such an image can hold.
vec4 in_range(vec4 stored, float largest_value) {
    return mix(finite_or_black(stored), vec4(largest_value), greaterThan(stored, vec4(largest_value)));
}

// Additive light over no background covers nothing, and straight alpha could not show it.
float shown_alpha(vec3 exposed, float alpha, vec3 glow) {
    return min(alpha > 0 ? max(alpha, peak_of(glow)) : peak_of(exposed), 1);
}

#endif
