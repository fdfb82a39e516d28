// Appending to a queue, in any compute shader.
#ifndef ORIEL_RENDER_QUEUE_APPEND_GLSL
#define ORIEL_RENDER_QUEUE_APPEND_GLSL

#extension GL_EXT_shader_atomic_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

#include "render/visibility/queue_data.h"

uint groups_for(QueueAccess queue, uint items) {
    return (min(items, queue.capacity) + queue.items_per_group - 1) / queue.items_per_group;
}

// Keeps the consumer's dispatch in step with the queue, touching it only when it grows.
void extend_dispatch(QueueAccess queue, uint old_length, uint new_length) {
    if (queue.items_per_group == 0) {
        atomicMax(queue.header.at[0].groups_x, min(new_length, queue.capacity));
        return;
    }
    const uint old_groups = groups_for(queue, old_length);
    const uint new_groups = groups_for(queue, new_length);
    if (old_groups < min(new_groups, groups_per_row)) {
        atomicMax(queue.header.at[0].groups_x, min(new_groups, groups_per_row));
    }
    const uint rows = (new_groups + groups_per_row - 1) / groups_per_row;
    if (rows > 1 && old_groups <= (rows - 1) * groups_per_row) atomicMax(queue.header.at[0].groups_y, rows);
}

// Makes room for `count` items of each active lane with one atomic, and returns the lane's first index. The caller
// writes only those below the capacity; the host sees the excess and grows the queue.
uint reserve(QueueAccess queue, uint count, uint weight) {
    if (!subgroupAny(count > 0)) return 0;
    const uint total = subgroupAdd(count);
    const uint total_weight = subgroupAdd(weight);
    uint first = 0;
    if (subgroupElect()) {
        first = uint(atomicAdd(queue.header.at[0].totals, uint64_t(total_weight) << 32 | total));
        extend_dispatch(queue, first, first + total);
    }
    return subgroupBroadcastFirst(first) + subgroupExclusiveAdd(count);
}

// Whether the lane, if it wants to, got room for one item, and where.
bool reserve_one(QueueAccess queue, bool wanted, out uint index) {
    index = reserve(queue, wanted ? 1 : 0, 0);
    return wanted && index < queue.capacity;
}

// To a queue of words.
void append(QueueAccess queue, bool wanted, uint item) {
    uint index;
    if (reserve_one(queue, wanted, index)) MutableWords(queue.items).at[index] = item;
}

#endif
