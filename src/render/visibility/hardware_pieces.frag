#version 460

#include "render/visibility/coverage.glsl"
#include "render/visibility/hardware.glsl"

layout(location = 1) flat in DepthPlane plane;

void main() {
    write_hardware_fragment(depth_at(plane, fragment_pixel()));
}
