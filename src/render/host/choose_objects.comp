// Copies the tables of instances and of scatter, and hides in the copies all but some objects.
#version 460
#include "render/host/host_data.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push {
    ChooseObjectsParameters p;
};

bool is_chosen(uint world, uint id) {
    uint low = 0;
    for (uint high = p.run_count; high - low > 1;) {
        const uint middle = (low + high) / 2;
        const uvec3 run = p.runs.at[middle];
        if (run.x < world || (run.x == world && run.y <= id)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return p.runs.at[low].x == world && id < p.runs.at[low].z;
}

void main() {
    const uint index = gl_GlobalInvocationID.y * choosing_row_threads + gl_GlobalInvocationID.x;
    if (index < p.instance_count) {
        Instance instance = p.scene.instances.at[index];
        const uint cell = index / cell_capacity;
        if (cell >= p.cell_count || !is_chosen(p.scene.cells.at[cell].world, instance.object_id)) {
            instance.flags &= ~instance_present;
        }
        p.instances.at[index] = instance;
    }
    if (index < p.scatter_cell_count) {
        ScatterCell cell = p.scene.scatter.at[index];
        if (cell.count > 0 && !is_chosen(cell.world, GenusParts(cell.part).at[0].object_id)) cell.count = 0;
        p.scatter.at[index] = cell;
    }
}
