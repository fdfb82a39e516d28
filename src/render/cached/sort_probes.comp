// Sorts the probes that are to be traced by what their surveys found. One that sees much of the sky needs few paths,
// since the sky's light has next to no noise, and most paths end at once. So does one inside a solid.
#version 460
#include "render/cached/cache_pass_data.h"
#include "render/visibility/queue.glsl"

layout(push_constant, scalar) uniform Push {
    SortProbesParameters p;
};

void main() {
    if (thread_index() >= queue_length(p.traces)) return;
    const uint slot = Words(p.traces.items).at[thread_index()];
    const ProbeRecord record = p.records.at[slot];
    const bool is_open = 3 * record.escaped_rays >= blocker_texels || 4 * record.buried_rays >= 3 * blocker_texels;
    append(p.open, is_open, slot);
    append(p.enclosed, !is_open, slot);
}
