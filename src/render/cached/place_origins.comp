// Writes the origins of a wave's paths: a run of them for each of its probes.
#version 460
#include "render/cached/probe_wave.glsl"
#include "render/core/view.glsl"

layout(push_constant, scalar) uniform Push {
    PlaceOriginsParameters p;
};

void main() {
    const uint first_path = thread_index() * paths_per_origin;
    if (first_path >= p.wave.most_paths) return;
    const uint paths = paths_of_each_probe(p.wave);
    const uint slot = probe_in_wave(p.wave, first_path / paths);
    PathOrigin origin = PathOrigin(vec3(0), no_origin, 0, first_path % paths, uvec2(0));
    if (slot != no_probe) {
        const ProbeRecord record = p.records.at[slot];
        origin.position = from_origin(p.views.at[record.view], record.position_high, record.position_low);
        origin.view = record.view;
        origin.rank = record.rank;
    }
    p.origins.at[thread_index()] = origin;
}
