// Fog that thickens with distance.
#version 460

#include "oriel/pass.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(buffer_reference, scalar) readonly buffer Fog {
    vec3 radiance;
    float density;
};

void main() {
    Fog fog = Fog(oriel.parameters);
    const ivec2 pixel = oriel_pixel();
    const float depth = oriel_depth(pixel);
    const float clear = depth > 0 ? exp(-fog.density * length(oriel_position(pixel, depth))) : 0;
    oriel_store(mix(vec4(fog.radiance, 1), oriel_color(pixel), clear));
}
