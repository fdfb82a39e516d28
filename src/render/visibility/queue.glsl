// Appending to and reading a queue, in a subgroup kernel.
#ifndef ORIEL_RENDER_QUEUE_GLSL
#define ORIEL_RENDER_QUEUE_GLSL

#include "gpu/subgroup.glsl"
#include "render/visibility/queue_append.glsl"

uint group_index() {
    return gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x;
}
uint subgroup_index() {
    return group_index() * subgroups_per_group + gl_SubgroupID;
}
uint thread_index() {
    return subgroup_index() * lane_count + gl_SubgroupInvocationID;
}

uint queue_length(QueueAccess queue) {
    return min(uint(queue.header.at[0].totals), queue.capacity);
}

#endif
