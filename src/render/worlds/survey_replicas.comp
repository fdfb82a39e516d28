// A subgroup finds the bounds of a replica's instances, gives each its place on a Morton curve through those, and
// counts the nodes whose poses are invalid.
#version 460

#include "gpu/subgroup.glsl"
#include "render/worlds/node.glsl"

layout(push_constant, scalar) uniform Push {
    SurveyParameters p;
};

// Interleaves ten bits of each coordinate, which run from 0 to 1.
uint morton_code(vec3 place) {
    uvec3 bits = uvec3(clamp(place, 0, 1) * 1023);
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    bits = (bits | bits << 2) & 0x09249249;
    return bits.x | bits.y << 1 | bits.z << 2;
}

void count_invalid_poses(uint replica) {
    uint count = 0;
    for (uint node = gl_SubgroupInvocationID; node < p.nodes.node_count; node += lane_count) {
        const uint index = state_index(p.nodes, node, replica);
        const LocalPose pose = p.nodes.states.at[index].pose;
        count += uint(!is_in_reach(pose.turn, pose.position_high) || !is_in_reach(p.nodes.states.at[index].scale));
    }
    if (count > 0) atomicAdd(p.counts.at[0].invalid_poses, count);
}

void main() {
    const uint replica = gl_WorkGroupID.x * subgroups_per_group + gl_SubgroupID;
    if (replica >= p.nodes.replica_count) return;
    count_invalid_poses(replica);

    const uint first = replica * p.slot_count;
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    for (uint slot = gl_SubgroupInvocationID; slot < p.slot_count; slot += lane_count) {
        low = min(low, p.boxes.at[first + slot].low);
        high = max(high, p.boxes.at[first + slot].high);
    }
    low = subgroupMin(low);
    high = subgroupMax(high);
    if (subgroupElect()) p.bounds.at[replica] = ReplicaBox(low, 0, high, no_choice, 0);

    const float longest = max(max(high.x - low.x, high.y - low.y), max(high.z - low.z, 1e-30));
    for (uint slot = gl_SubgroupInvocationID; slot < p.slot_count; slot += lane_count) {
        const ReplicaBox box = p.boxes.at[first + slot];
        p.boxes.at[first + slot].key = box.root == 0 ? ~0u : morton_code(((box.low + box.high) / 2 - low) / longest);
    }
}
