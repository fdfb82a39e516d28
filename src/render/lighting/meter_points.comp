// Lights the few pixels of each view that automatic exposure goes by. They lie far apart and share no lights, so each
// has a thread of its own, in small groups.
#version 460

#include "render/lighting/pixel_light.glsl"

layout(local_size_x = 32) in;

// A Fibonacci lattice, which does not fall in step with tiles or bars as a grid would.
ivec2 metered_pixel(View view, uint index) {
    const uint golden_turn = 2654435769u;
    const vec2 place = vec2(float((index * golden_turn) >> 16) / 65536, (index + 0.5) / metered_points);
    return ivec2(place * view.size);
}

void main() {
    const uint index = gl_GlobalInvocationID.x;
    const View view = p.views.at[gl_WorkGroupID.z];
    const PixelLight light = pixel_light(view, gl_WorkGroupID.z, metered_pixel(view, index));
    p.points.at[gl_WorkGroupID.z * metered_points + index] = MeteredPoint(brightest(light.radiance), light.lit ? 1 : 0);
}
