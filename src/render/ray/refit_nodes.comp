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

InstanceBox node_box(uint64_t address) {
    const BvhNode node = MutableBvhNodes(address).at[0];
    InstanceBox box = empty_box;
    for (uint slots = used_slots(node.slots); slots != 0; slots &= slots - 1) {
        const mat2x3 corners = child_box(address, findLSB(slots));
        box = joined(box, InstanceBox(corners[0], 0, corners[1], 0));
    }
    box.contents = ((node.contents >> meets_casters * 8 & 0xff) != 0 ? meets_casters : 0) |
                   ((node.contents >> meets_translucent * 8 & 0xff) != 0 ? meets_translucent : 0);
    return box;
}

InstanceBox slot_box(BvhJob job, BvhNode node, uint slot) {
    const uint bit = 1u << slot;
    if (has_flag(node.slots, bit << 16)) {
        const uint rank = bitCount(node.slots >> 16 & (bit - 1));
        return node_box(in_tree(job.root, node.first_child + rank * node_units));
    }
    InstanceBox box = empty_box;
    for (uint bits = node.slots & (bit | bit << 8); bits != 0; bits &= bits - 1) {
        box = joined(box, leaf_box(job, node, bits & -bits));
    }
    return box;
}

// The least float that is not below a value, among those whose low 16 bits are `tail`.
uint rounded_up(float value, uint tail) {
    const uint bits = floatBitsToUint(abs(value) > 1e-30 ? value : 1e-30);
    const uint near = (bits & 0xffff0000) | tail;
    if (value < -1e-30) return near > bits ? near - 0x10000 : near;
    return near < bits ? near + 0x10000 : near;
}

// See `sides_in`.
uint pack_high_sides(float even, float odd) {
    return rounded_up(odd, rounded_up(even, 0) >> 16);
}

uint pack_low_sides(float even, float odd) {
    const uint sign = 0x80000000;
    return rounded_up(-odd, (rounded_up(-even, 0) ^ sign) >> 16) ^ sign;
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

    node.center = whole.low / 2 + whole.high / 2;
    node.contents = 0xffu << meets_all * 8 | 0xffu << meets_opaque * 8;
    const float margin = box_rounding * largest_of(max(abs(whole.low), abs(whole.high)));
    for (uint slot = 0; slot < 8; ++slot) {
        const uint contents = boxes[slot].contents;
        node.contents |= (uint(has_flag(contents, meets_casters)) << meets_casters * 8 |
                          uint(has_flag(contents, meets_translucent)) << meets_translucent * 8)
                         << slot;
        const bool is_used = has_flag(used_slots(node.slots), 1u << slot);
        boxes[slot].low = is_used ? boxes[slot].low - node.center - margin : vec3(0);
        boxes[slot].high = is_used ? boxes[slot].high - node.center + margin : vec3(0);
    }
    for (uint axis = 0; axis < 3; ++axis) {
        for (uint word = 0; word < 4; ++word) {
            node.sides[2 * axis][word] = pack_low_sides(boxes[2 * word].low[axis], boxes[2 * word + 1].low[axis]);
            node.sides[2 * axis + 1][word] =
                pack_high_sides(boxes[2 * word].high[axis], boxes[2 * word + 1].high[axis]);
        }
    }
    MutableBvhNodes(job.root).at[index] = node;
}
