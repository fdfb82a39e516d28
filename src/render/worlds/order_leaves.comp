// Puts the instances of each replica into the leaves of its tree, in the order of their keys.
#version 460

#include "render/worlds/worlds_data.h"

layout(local_size_x = 32, local_size_y = 2) in;
layout(push_constant, scalar) uniform Push {
    OrderLeavesParameters p;
};

SHARED_MUTABLE_POINTER(MutableSources, BvhInstanceSource, 8)

#include "render/worlds/leaf_order.glsl"

void main() {
    const uint slot = gl_GlobalInvocationID.x;
    const uint replica = gl_GlobalInvocationID.y;
    if (slot >= p.slot_count || replica >= p.replica_count) return;
    const uint first = replica * p.slot_count;
    MutableSources(p.sources + uint64_t(replica) * p.tree_bytes).at[leaf_rank(replica, slot)] =
        BvhInstanceSource(p.boxes.at[first + slot].root, 0, p.first_instance + first + slot, 0, 0, no_world);
}
