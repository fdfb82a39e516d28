// Finds the scattered instances that a view draws at their distances, whichever way it looks. A thread takes a cell.
#version 460
#include "render/ray/bvh.glsl"

layout(local_size_x = bvh_group_size) in;
layout(push_constant, scalar) uniform Push {
    SelectScatterParameters p;
};

// In radians: the least radius of what a live tree holds. The irradiance probes lie several times as far apart.
const float least_live_radius = 1.0 / 64;

bool is_live_member(Scattered scattered) {
    const float away = length(scattered.from_eye);
    const float radius =
        length(p.scene.meshes.at[scattered.part.mesh].box_half_size) * scattered.part.scale * scattered.instance.scale;
    return radius > least_live_radius * away && away + live_scatter_margin >= scattered.part.distances.x &&
           away - live_scatter_margin < scattered.part.distances.y;
}

void main() {
    const uint index = bvh_thread_index();
    if (index >= p.count) return;
    const uint row = p.cells.at[index];
    const ScatterCell cell = p.scene.scatter.at[row];
    const bool has_triangles =
        (GenusParts(cell.part).at[0].flags & (instance_present | instance_spreads)) == instance_present;
    uint64_t chosen = 0;
    for (uint place = 0; has_triangles && place < cell.count; ++place) {
        const Scattered scattered = fetch_scattered(p.scene, p.views.at[0], row * cell_capacity + place);
        if (p.is_live != 0 ? is_live_member(scattered) : size_in_view(scattered, p.views.at[0]) > 0)
            chosen |= 1ul << place;
    }
    p.choices.at[index] = unpackUint2x32(chosen);
}
