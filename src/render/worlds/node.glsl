// Where the nodes of a replica stand.
#ifndef ORIEL_RENDER_WORLDS_NODE_GLSL
#define ORIEL_RENDER_WORLDS_NODE_GLSL

#include "render/worlds/worlds_data.h"

// In metres. Squares of such distances stay within the range of a float.
const float farthest_placement = 1e18;

// A transform, and whether what it places is to be seen.
struct Placement {
    mat3 linear;
    vec3 high;
    vec3 low;
    bool is_shown;
};

bool has_bits(uint flags, uint bits) {
    return (flags & bits) != 0;
}

// It goes by the bits, which no compiler may assume away.
bool is_in_reach(vec3 vector) {
    return all(lessThan(floatBitsToUint(vector) & 0x7fffffff, uvec3(floatBitsToUint(farthest_placement))));
}

bool is_in_reach(mat3 linear, vec3 position) {
    return is_in_reach(linear[0]) && is_in_reach(linear[1]) && is_in_reach(linear[2]) && is_in_reach(position);
}

// Returns the rounded sum, and adds what the rounding lost to `low` (Knuth's TwoSum).
vec3 add_exactly(vec3 one, vec3 other, inout vec3 low) {
    precise vec3 sum = one + other;
    precise vec3 kept = sum - one;
    precise vec3 lost = (one - (sum - kept)) + (other - kept);
    low += lost;
    return sum;
}

// Of a quaternion of any length but 0.
mat3 rotation_of(vec4 quaternion) {
    const vec3 v = quaternion.xyz;
    const vec3 turn = v * quaternion.w;
    const mat3 sine = mat3(0, turn.z, -turn.y, -turn.z, 0, turn.x, turn.y, -turn.x, 0);
    return mat3(1) + (outerProduct(v, v) - mat3(dot(v, v)) + sine) * (2 / dot(quaternion, quaternion));
}

Placement placement_of(Affine transform) {
    return Placement(transform.linear, transform.position, vec3(0), true);
}

uint state_index(NodeAccess nodes, uint node, uint replica) {
    return node * nodes.replica_count + replica;
}

// From the space of a node, or of none, into the world's.
Placement placed_in_world(NodeAccess nodes, NodeStates states, uint node, uint replica, Placement placement) {
    for (; node != no_parent; node = nodes.records.at[node].parent) {
        const uint index = state_index(nodes, node, replica);
        const LocalPose pose = states.at[index].pose;
        const vec3 scale = states.at[index].scale;
        const mat3 linear = mat3(pose.turn[0] * scale.x, pose.turn[1] * scale.y, pose.turn[2] * scale.z);
        placement.low = linear * placement.low + pose.position_low;
        placement.high = add_exactly(linear * placement.high, pose.position_high, placement.low);
        placement.linear = linear * placement.linear;
        placement.is_shown = placement.is_shown && states.at[index].visible != 0;
    }
    vec3 low = vec3(0);
    const vec3 high = add_exactly(placement.high, placement.low, low);
    return Placement(placement.linear, high, low, placement.is_shown);
}

// The same, but what ends up out of reach is hidden, and put at the origin.
Placement in_world(NodeAccess nodes, NodeStates states, uint node, uint replica, Placement local) {
    const Placement placement = placed_in_world(nodes, states, node, replica, local);
    return is_in_reach(placement.linear, placement.high) ? placement : Placement(mat3(1), vec3(0), vec3(0), false);
}

// As rotation_within in scene/world/transform.h, with the identity for a transform that has flattened an axis.
mat3 rotation_within(mat3 linear) {
    const vec3 across = cross(linear[1], linear[2]);
    if (!(dot(across, across) > 1e-36)) return mat3(1);
    const vec3 right = normalize(across);
    const vec3 back = normalize(linear[2]);
    return mat3(right, cross(back, right), back);
}

#endif
