// Gives each fragment that lost a tie by the chance of its slot another try, by the order of the scene.
#version 460

#include "render/visibility/ties.glsl"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push {
    SettleTiesParameters p;
};

void main() {
    const uint count = min(uint(p.ties.header.at[0].totals), p.ties.capacity);
    MutablePixels pixels = MutablePixels(p.target);
    for (uint index = gl_GlobalInvocationID.x; index < count; index += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        const Tie tie = Ties(p.ties.items).at[index];
        restore_if_better(p.scene, p.visible, pixels, tie.pixel, packUint2x32(tie.loser), pixels.at[tie.pixel]);
    }
}
