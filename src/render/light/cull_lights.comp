// Fills the light grid: a thread for each slab of a view and each word of 32 lights. It errs toward "reaches".
#version 460

#include "render/light/fill_grid.glsl"

layout(push_constant, scalar) uniform Push {
    CullLightsParameters p;
};

vec4 bounding_sphere(ViewRow view, PunctualLight light) {
    if ((light.flags & light_directional) != 0 || light.inverse_range == 0) return vec4(0, 0, 0, boundless);
    vec3 center = from_origin(view, light.position_high, light.position_low);
    float radius = 1 / light.inverse_range;
    const float margin = rounding * (radius + length(center));
    if (light.cone_scale > 0) {
        // A narrow cone has its tip on the sphere, and a wide one its rim for the equator.
        const float cosine = clamp(-light.cone_offset / light.cone_scale - rounding, 0, 1);
        const bool narrow = cosine * cosine > 0.5;
        center -= light.backward * radius * (narrow ? 0.5 / cosine : cosine);
        radius *= narrow ? 0.5 / cosine : sqrt(1 - cosine * cosine);
    }
    return vec4(center, radius + margin);
}

void main() {
    const GridLayout grid = p.layouts.at[gl_WorkGroupID.z];
    const uint word = gl_WorkGroupID.y;
    if (word >= grid.light_words) return;
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const WorldLighting world = p.worlds.at[view.lighting];
    const uint count = min(world.light_count - word * 32, 32);
    const uint thread = gl_LocalInvocationID.x;
    if (thread < count) spheres[thread] = bounding_sphere(view, p.lights.at[world.first_light + word * 32 + thread]);
    fill_slab(p.masks, view, grid, word, count);
}
