// How the probes of a wave share its paths.
#ifndef ORIEL_RENDER_CACHED_PROBE_WAVE_GLSL
#define ORIEL_RENDER_CACHED_PROBE_WAVE_GLSL

#include "render/cached/cache_pass_data.h"
#include "render/visibility/queue.glsl"

uint paths_of_each_probe(ProbeWave wave) {
    if (wave.wave_limit == 0) return wave.paths_per_probe;
    const uint share = wave.most_paths * wave.wave_limit / max(queue_length(wave.traces), 1);
    return clamp(1u << findMSB(max(share, 1)), paths_per_origin, wave.paths_per_probe);
}

// The slot of one of the wave's probes, or no_probe.
uint probe_in_wave(ProbeWave wave, uint index) {
    const uint count = wave.most_paths / paths_of_each_probe(wave);
    const uint place = wave.number * count + index;
    return index < count && place < queue_length(wave.traces) ? Words(wave.traces.items).at[place] : no_probe;
}

#endif
