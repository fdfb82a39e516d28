#version 460

#include "render/visibility/hardware.glsl"

void main() {
    write_hardware_fragment(gl_FragCoord.z);
}
