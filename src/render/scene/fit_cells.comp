// A subgroup fits the box of each cell in which something has changed, and logs where that was and now is.
#version 460

#include "gpu/subgroup.glsl"
#include "render/scene/instance_update_data.h"

layout(push_constant, scalar) uniform Push {
    FitParameters p;
};

// Of a box's size and its distance from the anchor: room for the rounding below.
const float rounding = 1e-6;

vec3 high_position(Instance instance) {
    return vec3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w);
}

void log_change(CellToFit fit, uint slot, CasterBox box) {
    const uint word = slot < 32 ? fit.changed_slots.x : fit.changed_slots.y;
    const uint bit = 1u << slot % 32;
    if ((word & bit) == 0) return;
    const uint number = fit.first_change + bitCount(word & (bit - 1)) + (slot < 32 ? 0 : bitCount(fit.changed_slots.x));
    if (uint64_t(p.log) != 0) {
        p.log.at[(p.first_logged + 2 * number) % changed_box_capacity] = p.boxes.at[fit.cell * cell_capacity + slot];
        p.log.at[(p.first_logged + 2 * number + 1) % changed_box_capacity] = box;
    }
    p.boxes.at[fit.cell * cell_capacity + slot] = box;
}

// `center` is relative to `anchor`.
CasterBox caster_box(Instance instance, uint world, vec3 anchor, vec3 center, vec3 reach) {
    reach += caster_box_rounding * abs(anchor);
    return CasterBox(anchor + (center - reach), world, anchor + (center + reach),
                     (instance.flags & instance_shadowless) == 0 ? drawn_everywhere : 0);
}

void main() {
    const uint group = gl_WorkGroupID.y * update_groups_per_row + gl_WorkGroupID.x;
    const uint index = group * subgroups_per_group + gl_SubgroupID;
    if (index >= p.count) return;
    const CellToFit fit = p.changed.at[index];

    // Floats are precise enough relative to one of the cell's own instances.
    const uint first = fit.cell * cell_capacity;
    const vec3 anchor = high_position(p.instances.at[first + max(fit.slots_used, 1) - 1]);
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    for (uint slot = gl_SubgroupInvocationID; slot < cell_capacity; slot += lane_count) {
        const Instance instance = p.instances.at[first + slot];
        if (slot >= fit.slots_used || (instance.flags & instance_present) == 0) {
            log_change(fit, slot, CasterBox(vec3(0), 0, vec3(0), 0));
            continue;
        }
        const vec3 box_center = p.meshes.at[instance.mesh].box_center;
        const mat3 rows = mat3(instance.rows[0].xyz, instance.rows[1].xyz, instance.rows[2].xyz);
        const mat3 sizes = mat3(abs(rows[0]), abs(rows[1]), abs(rows[2]));
        precise vec3 origin = (high_position(instance) - anchor) + instance.position_low;
        vec3 reach = p.meshes.at[instance.mesh].box_half_size * sizes;
        if ((instance.flags & instance_displaced) != 0) reach += p.materials.at[instance.material].reach;
        reach += rounding * (reach + abs(box_center) * sizes + abs(origin));
        const vec3 center = origin + box_center * rows;
        low = min(low, center - reach);
        high = max(high, center + reach);
        log_change(fit, slot, caster_box(instance, fit.world, anchor, center, reach));
    }
    low = subgroupMin(low);
    high = subgroupMax(high);
    if (!subgroupElect()) return;
    p.cells.at[fit.cell] = low.x <= high.x
                               ? Cell(anchor, fit.world, (low + high) / 2, fit.slots_used, (high - low) / 2, fit.cut)
                               : Cell(vec3(0), 0, vec3(0), 0, vec3(0), 0);
}
