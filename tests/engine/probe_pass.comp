// Shows what a custom pass is given.
#version 460

#include "oriel/pass.glsl"

layout(local_size_x = 4, local_size_y = 4) in;
layout(buffer_reference, scalar) readonly buffer Parameters {
    uint mode;
    float gain;
};

const uint count_pixels = 0;
const uint show_inputs = 1;
const uint flip_and_invert = 2;

void main() {
    Parameters parameters = Parameters(oriel.parameters);
    const ivec2 pixel = oriel_pixel();
    if (!oriel_inside()) return;
    if (parameters.mode == count_pixels) atomicAdd(OrielWords(oriel.buffers[0]).at[0], 1);
    if (parameters.mode == show_inputs) {
        const float height = oriel_view().eye.y + oriel_position(pixel, oriel_depth(pixel)).y;
        oriel_store(vec4(oriel_color(pixel).r * parameters.gain, height + 10, OrielWords(oriel.buffers[0]).at[0], 1));
    }
    if (parameters.mode == flip_and_invert) {
        oriel_store(vec4(1 - oriel_color(ivec2(oriel_view().size.x - 1 - pixel.x, pixel.y)).rgb, 1));
    }
}
