// Scatters new meshes, materials, ids and flags into the instance table.
#version 460

#include "render/scene/instance_update_data.h"

layout(local_size_x = update_group_size) in;

layout(push_constant, scalar) uniform Push {
    LookParameters p;
};

void main() {
    const uint index = gl_WorkGroupID.y * update_groups_per_row * update_group_size + gl_GlobalInvocationID.x;
    if (index >= p.count) return;
    const InstanceLook look = p.looks.at[index];
    p.instances.at[look.slot].mesh = look.mesh;
    p.instances.at[look.slot].material = look.material;
    p.instances.at[look.slot].object_id = look.object_id;
    p.instances.at[look.slot].flags = look.flags | (p.instances.at[look.slot].flags & instance_mirrored);
}
