// Fits one level of some trees to the level below it and to their leaves, a thread a node.
#version 460
#include "render/ray/bvh_job.glsl"

// Otherwise the leaves are triangles.
layout(constant_id = 2) const bool holds_instances = false;

const InstanceBox empty_box = InstanceBox(vec3(3e38), 0, vec3(-3e38), 0);
const uint all_contents = meets_casters | meets_translucent;

InstanceBox joined(InstanceBox one, InstanceBox other) {
    return InstanceBox(min(one.low, other.low), one.contents | other.contents, max(one.high, other.high), 0);
}

// `bit` is the leaf's own among the node's slots.
InstanceBox leaf_box(BvhJob job, BvhNode node, uint bit) {
    const uint rank = bitCount(node.slots & (bit - 1));
    const uint64_t first = in_tree(job.root, node.first_leaf);
    if (holds_instances)
        return p.boxes.at[job.first_box + uint((first - job.leaves) / bvh_unit) / instance_units + rank];
    const BvhTriangle leaf = MutableBvhTriangles(first).at[rank];
    return InstanceBox(min(min(leaf.a, leaf.b), leaf.c), all_contents, max(max(leaf.a, leaf.b), leaf.c), 0);
}

InstanceBox node_box(BvhNode node) {
    InstanceBox box = empty_box;
    for (uint slots = used_slots(node.slots); slots != 0; slots &= slots - 1) {
        const mat2x3 corners = child_box(node, findLSB(slots));
        box = joined(box, InstanceBox(corners[0], 0, corners[1], 0));
    }
    box.contents = ((node.step_z_and_contents & 0xff) != 0 ? meets_casters : 0) |
                   ((node.step_z_and_contents & 0xff00) != 0 ? meets_translucent : 0);
    return box;
}

InstanceBox slot_box(BvhJob job, BvhNode node, uint slot) {
    const uint bit = 1u << slot;
    if (has_flag(node.slots, bit << 16)) {
        const uint rank = bitCount(node.slots >> 16 & (bit - 1));
        return node_box(MutableBvhNodes(in_tree(job.root, node.first_child)).at[rank]);
    }
    InstanceBox box = empty_box;
    for (uint bits = node.slots & (bit | bit << 8); bits != 0; bits &= bits - 1) {
        box = joined(box, leaf_box(job, node, bits & -bits));
    }
    return box;
}

void main() {
    BvhJob job;
    uint index;
    if (!find_job(job, index)) return;
    BvhNode node = MutableBvhNodes(job.root).at[index];
    InstanceBox boxes[8];
    InstanceBox whole = empty_box;
    for (uint slot = 0; slot < 8; ++slot) {
        boxes[slot] = slot_box(job, node, slot);
        whole = joined(whole, boxes[slot]);
    }

    // Rounded up to 16 bits, so that 255 steps span the box.
    const uvec3 step_bits = (floatBitsToUint(max((whole.high - whole.low) / 255, 1e-30)) >> 16) + 1;
    const vec3 steps = uintBitsToFloat(step_bits << 16);
    node.origin = whole.low;
    node.steps_xy = step_bits.x | step_bits.y << 16;
    node.step_z_and_contents = step_bits.z << 16;
    node.x = node.y = node.z = uvec4(0);
    for (uint slots = used_slots(node.slots); slots != 0; slots &= slots - 1) {
        const uint slot = findLSB(slots);
        const uvec3 low = uvec3(clamp(floor((boxes[slot].low - whole.low) / steps), 0, 255)) << slot % 4 * 8;
        const uvec3 high = uvec3(clamp(ceil((boxes[slot].high - whole.low) / steps), 0, 255)) << slot % 4 * 8;
        const uvec4 words = slot < 4 ? uvec4(1, 0, 1, 0) : uvec4(0, 1, 0, 1);
        node.x |= uvec4(low.xx, high.xx) * words;
        node.y |= uvec4(low.yy, high.yy) * words;
        node.z |= uvec4(low.zz, high.zz) * words;
        node.step_z_and_contents |= ((boxes[slot].contents & meets_casters) | (boxes[slot].contents / 2 << 8)) << slot;
    }
    MutableBvhNodes(job.root).at[index] = node;
}
