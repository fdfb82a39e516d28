// With a thread for each texel of each probe, takes the light that is shown one frame's step toward the newest.
#version 460
#include "render/cached/cache_pass.glsl"

void main() {
    const uint slot = thread_index() / irradiance_texels;
    const uint texel = thread_index() % irradiance_texels;
    if (slot >= p.slots.capacity || p.records.at[slot].key == 0) return;
    const uint frames = p.records.at[slot].fading_frames;
    if (frames == 0) return;
    const vec4 target = p.targets.at[thread_index()];
    // The step is taken from the target, so that light which has not changed keeps its bits.
    p.cache.probes.at[slot].light[texel] =
        target + (p.cache.probes.at[slot].light[texel] - target) * (float(frames - 1) / frames);
}
