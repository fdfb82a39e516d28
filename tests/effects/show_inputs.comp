// Shows one of a custom pass's inputs as the colour.
#version 460
#include "oriel/pass.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const ivec2 pixel = oriel_pixel();
    const OrielSurface surface = oriel_surface(pixel);
    // In the order of Shown in pass_inputs_test.cpp.
    const vec3 inputs[] = {oriel_normal(pixel),
                           vec3(oriel_motion(pixel), oriel_id(pixel)),
                           vec3(oriel_chosen_id(pixel), oriel_chosen_depth(pixel), 0),
                           surface.base_color,
                           surface.normal,
                           surface.emission,
                           vec3(surface.roughness, surface.metallic, surface.occlusion)};
    // Radiance cannot be negative.
    oriel_store(vec4(inputs[OrielWords(oriel.parameters).at[0]] + 16, 1));
}
