// From the id in a pixel back to its triangle, and the weights of its corners there.
#ifndef ORIEL_RENDER_TRIANGLE_GLSL
#define ORIEL_RENDER_TRIANGLE_GLSL

#include "render/scene/triangle.glsl"
#include "render/visibility/visibility_data.h"

uint slot_of(uint id) {
    return id >> id_triangle_bits;
}
uint triangle_of(uint id) {
    return id & (cluster_max_triangles - 1);
}
uint view_of(VisibleCluster cluster) {
    return cluster.view_and_master & 0xffff;
}
uint master_of(VisibleCluster cluster) {
    return cluster.view_and_master >> 16;
}

// An order of triangles that owes nothing to their slots, which differ from run to run.
bool wins_tie(SceneTables scene, VisibleClusters visible, uint id, uint rival) {
    if (slot_of(id) == slot_of(rival)) return id > rival;
    const VisibleCluster mine = visible.at[slot_of(id)];
    const VisibleCluster theirs = visible.at[slot_of(rival)];
    if (mine.instance == theirs.instance) return mine.address > theirs.address;
    return outranks(scene, mine.instance, theirs.instance);
}

Triangle fetch_triangle(SceneTables scene, ViewRow view, VisibleCluster visible, uint number) {
    return fetch_triangle(scene, view, visible.address, visible.instance, number);
}

// In homogeneous coordinates (Olano and Greer 1997), so corners behind the eye need no clipping.
Weights weights_at(mat3x4 clip, ViewRow view, ivec2 pixel) {
    const vec2 point = vec2(pixel - view.center) + 0.5;
    const mat4x3 rows = transpose(clip);
    const vec3 w = rows[3];
    const vec3 x = rows[0] - point.x * w;
    const vec3 y = rows[1] - point.y * w;
    const vec3 areas = cross(x, y);
    const float total = areas.x + areas.y + areas.z;
    if (abs(total) < 1e-36) return Weights(vec3(1.0 / 3), vec3(0), vec3(0));

    const vec3 at = areas / total;
    const vec3 right = cross(y, w) / total;
    const vec3 down = cross(w, x) / total;
    // Snapping can put a covered sample just outside the true triangle.
    const vec3 inside = clamp(at, 0, 1);
    return Weights(inside / (inside.x + inside.y + inside.z),
                   (right - at * (right.x + right.y + right.z)) * view.gradient_scale,
                   (down - at * (down.x + down.y + down.z)) * view.gradient_scale);
}

// Corners where a line was cut lie only part of the way to their vertex; the rest of their weight is the other end's.
Weights along_whole_line(Weights weights, vec3 kept) {
    if (kept == vec3(1)) return weights;
    const vec3 other_end = kept.x == 1 ? vec3(1, 0, 0) : kept.y == 1 ? vec3(0, 1, 0) : vec3(0, 0, 1);
    const mat3 shares = mat3(mix(other_end, vec3(1, 0, 0), kept.x), mix(other_end, vec3(0, 1, 0), kept.y),
                             mix(other_end, vec3(0, 0, 1), kept.z));
    return Weights(shares * weights.at, shares * weights.right, shares * weights.down);
}

#endif
