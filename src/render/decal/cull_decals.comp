// Sorts decals into the same kind of grid as lights, by the spheres around their boxes.
#version 460

#include "render/decal/decal_pass_data.h"
#include "render/light/fill_grid.glsl"

layout(push_constant, scalar) uniform Push {
    CullDecalsParameters p;
};

void main() {
    const GridLayout grid = p.layouts.at[gl_WorkGroupID.z];
    const uint word = gl_WorkGroupID.y;
    if (word >= grid.light_words) return;
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const DecalRun run = p.runs.at[gl_WorkGroupID.z];
    const uint count = min(run.count - word * 32, 32);
    const uint thread = gl_LocalInvocationID.x;
    if (thread < count) {
        const DecalRecord decal = p.decals.at[run.first + word * 32 + thread];
        const vec3 center = from_origin(view, decal.center_high, decal.center_low);
        spheres[thread] = vec4(center, decal.radius + rounding * (decal.radius + length(center)));
    }
    fill_slab(p.masks, view, grid, word, count);
}
