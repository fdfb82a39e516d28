// With a thread for each point of each view's ambient volume, reads the probes that it has asked for.
#version 460
#include "render/cached/cache_pass.glsl"
#include "render/irradiance/ambient_volume.glsl"

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const ivec2 rays = volume_rays_of(p.cache.views.at[view_index], p.rays.views.at[view_index]);
    if (thread_index() >= rays.x * rays.y * p.cache.volume_slices) return;
    const uint row = view_index * p.cache.volume_rays * p.cache.volume_slices + thread_index();

    AmbientCube cube = AmbientCube(vec4[](vec4(0), vec4(0), vec4(0), vec4(0), vec4(0), vec4(0)), 0,
                                   p.volume_taps.at[row].depth, uvec2(0));
    float total = 0;
    [[dont_unroll]] for (uint tap = 0; tap < 16; ++tap) {
        const uint cell = p.volume_taps.at[row].cells[tap / 8];
        const float weight = p.volume_taps.at[row].weights[tap];
        if (cell == no_entry || weight == 0) continue;
        const uint probe = p.cache.cell_probes.at[cell].corners[tap % 8];
        if (int(probe) < 0) continue;
        [[unroll]] for (uint face = 0; face < 6; ++face)
            cube.faces[face] +=
                weight * probe_light(p.cache.probes, probe,
                                     taps_toward(mat3(face % 2 == 0 ? 1 : -1)[face / 2], irradiance_side));
        total += weight;
    }
    cube.confidence = total > 0 ? p.volume_taps.at[row].confidence : 0;
    [[unroll]] for (uint face = 0; face < 6; ++face)
        cube.faces[face] *= cube.confidence / max(total, 1e-20);
    p.cache.volume.at[row] = cube;
}
