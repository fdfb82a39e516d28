// Adds the bloom to one sample of a picture, and takes it through exposure, grading and the tone curve.
#version 460

#include "gpu/parameters.glsl"
#include "render/core/view.glsl"
#include "render/post/accumulate.glsl"
#include "render/post/bloom.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
LARGE_PARAMETERS(ToneMapParameters);

#include "render/post/shown_color.glsl"

vec3 shown_in_parts(ViewRow view, ivec2 pixel, vec3 light, float scale) {
    const vec4 highlight = texelFetch(textures[p.highlights], view.atlas_offset + pixel, 0);
    const vec3 excess = highlight.a > 0 ? min(highlight.rgb * scale, light) : vec3(0);
    return mix(
        shown_color(p.tone_operator, view, pixel, light - excess),
        shown_color(p.tone_operator, view, pixel, clamp(light - excess + excess / max(highlight.a, 1e-6), 0, 1e30)),
        highlight.a);
}

void main() {
    const ViewRow view = p.views.at[gl_GlobalInvocationID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const float scale = display_scale(p.exposures, p.views, gl_GlobalInvocationID.z);
    const vec4 stored = texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0);
    vec4 color = in_range(stored, p.largest_value);

    vec3 glow = vec3(0);
    if (takes(step_bloom) && last_bloom_level(p.bloom, view) > 0) {
        glow = enlarged(p.bloom_sums, view, 1, pixel) * p.bloom_intensity;
        const vec3 spread = glowing(p.bloom, finite_or_black(stored * scale).rgb) * p.bloom_intensity;
        color.rgb = max(color.rgb + (glow - spread) / scale, 0);
    }
    const vec4 radiance = accumulate(p.linear_sum, view, pixel, vec4(color.rgb / view.exposure, color.a));
    if (uint64_t(p.linear) != 0) p.linear.at[index] = radiance;
    if (takes(step_mean_light)) color = vec4(radiance.rgb * view.exposure, radiance.a);

    const vec3 exposed = min(color.rgb * scale, 1e30);
    const float alpha = shown_alpha(exposed, color.a, glow);
    const vec3 shown = takes(step_highlights) && alpha == 1
                           ? shown_in_parts(view, pixel, exposed, scale)
                           : shown_color(p.tone_operator, view, pixel, straight(vec4(exposed, alpha)));
    if (takes(step_to_image)) {
        imageStore(images[p.target], view.atlas_offset + pixel, vec4(to_srgb(shown), alpha));
    } else {
        add_to_display(p.display, view, pixel, vec4(shown, 1) * alpha);
    }
}
