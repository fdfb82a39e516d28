// Makes some pixels infinite and some not a number.
#version 460

#include "oriel/pass.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const uint not_a_number = 0x7fc00000;
    const uint infinity = 0x7f800000;
    if (oriel_pixel() == ivec2(10, 12)) oriel_store(vec4(uintBitsToFloat(not_a_number)));
    if (oriel_pixel() == ivec2(40, 30)) oriel_store(vec4(vec3(uintBitsToFloat(infinity)), 1));
}
