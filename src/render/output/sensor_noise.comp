// Counts the electrons of each pixel and channel, with the shot noise and the read noise of EMVA 1288's camera model.
#version 460

#include "gpu/parameters.glsl"
#include "render/core/noise.glsl"
#include "render/core/view.glsl"
#include "render/output/picture_words.glsl"
#include "render/output/sensor_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 3) const bool with_display = false;
LARGE_PARAMETERS(SensorNoiseParameters);

#include "render/post/shown_color.glsl"

// Above this mean, a Poisson distribution is drawn as a skewed normal one.
const float most_counted_electrons = 32;

// Two independent numbers of the standard normal distribution (Box and Muller 1958).
vec2 normal_numbers(vec2 random) {
    const float angle = (2 * random.y - 1) * 3.14159265;
    return sqrt(max(-2 * log(1 - random.x), 0)) * vec2(cos(angle), sin(angle));
}

float poisson_number(float mean, float random, float normal) {
    if (mean > most_counted_electrons) return max(round(mean + sqrt(mean) * normal + (normal * normal - 1) / 6), 0);
    float count = 0;
    for (float chance = exp(-mean); random >= chance && chance > 1e-15; chance *= mean / ++count) random -= chance;
    return count;
}

// It owes nothing to the view's place in its batch, and yet differs between any two pictures that differ.
uvec3 key_of(ViewRow view, ivec2 pixel) {
    uvec3 key = scramble_cell(uvec3(p.seed, p.step, view.replica));
    key = scramble_cell(key + floatBitsToUint(view.origin_high));
    key = scramble_cell(key + floatBitsToUint(view.plane_corner));
    key = scramble_cell(key + p.hashes.at[gl_WorkGroupID.z]);
    return scramble_cell(key + uvec3(pixel, floatBitsToUint(view.time)));
}

// Of exposed light, in which 1 is white. The read noise can make it negative.
vec3 with_noise(vec3 light, uvec3 key) {
    for (int channel = 0; channel < 3; ++channel) {
        const vec3 random = random_at(ivec3(key + channel));
        const vec2 normals = normal_numbers(random.xy);
        const float electrons = poisson_number(min(light[channel] * p.white_electrons, 1e37), random.z, normals.x);
        light[channel] = (electrons + p.read_electrons * normals.y) / p.white_electrons;
    }
    return light;
}

void main() {
    const PictureLayout picture = p.layouts.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(picture, pixel)) return;
    const uint index = pixel_index(picture, pixel);
    const uint view_index = gl_WorkGroupID.z * p.faces;
    ViewRow view = p.views.at[view_index];
    view.size = ivec2(picture.size);
    const float gain = display_scale(p.exposures, p.views, view_index) * view.exposure;

    const vec4 radiance = p.linear.at[index];
    if (radiance.a == 0) return;
    const vec3 clean = min(straight(radiance) * gain, 1e30);
    const vec3 noisy = with_noise(clean, key_of(view, pixel));
    p.linear.at[index].rgb = noisy / gain * radiance.a;
    if (!with_display) return;

    // The display picture has more than the tone curve behind it, so it only takes the change that the curve shows.
    const vec3 change =
        shown_color(p.tone_operator, view, pixel, max(noisy, 0)) - shown_color(p.tone_operator, view, pixel, clean);
    const vec4 shown = light_in(uvec4(p.display.at[index]), 1);
    p.display.at[index] = color_words(vec4(max(shown.rgb + change * shown.a, 0), shown.a), 1).x;
}
