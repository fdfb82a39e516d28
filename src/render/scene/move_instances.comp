// Scatters new transforms into the instance table, and keeps what each was when the step began.
#version 460

#include "render/scene/instance_update_data.h"

layout(local_size_x = update_group_size) in;

layout(push_constant, scalar) uniform Push {
    MoveParameters p;
};

void main() {
    const uint index = gl_WorkGroupID.y * update_groups_per_row * update_group_size + gl_GlobalInvocationID.x;
    if (index >= p.count) return;
    const uint word = p.slots.at[index];
    const uint slot = word & ~slot_arrives;
    const InstanceTransform transform = p.transforms.at[index];
    const Instance old = p.instances.at[slot];

    if (uint64_t(p.previous) != 0) {
        if (word != slot) {
            p.previous.at[slot] = PreviousTransform(transform.rows, transform.position_low, p.step);
        } else if (p.previous.at[slot].step != p.step) {
            p.previous.at[slot] = PreviousTransform(old.rows, old.position_low, p.step);
        }
    }
    const uint flags = (old.flags & ~instance_mirrored) | (transform.signed_scale < 0 ? instance_mirrored : 0);
    p.instances.at[slot] = Instance(transform.rows, transform.position_low, abs(transform.signed_scale), old.mesh,
                                    old.material, old.object_id, flags);
}
