// Finds where each triangle of the emissive instances lies, and about how brightly it shines.
#version 460
#include "render/material/emission.glsl"
#include "render/path/light_tree_data.h"
#include "render/ray/bvh.glsl"

layout(local_size_x = bvh_group_size) in;
layout(push_constant, scalar) uniform Push {
    MeasureEmittersParameters p;
};

// The triangle is read at the middles of its quarters, through mips that cover those.
float mean_brightness(Triangle triangle, ViewRow view, vec3 normal) {
    float sum = 0;
    for (uint quarter = 0; quarter < 4; ++quarter) {
        const vec3 corner = vec3(equal(uvec3(quarter), uvec3(0, 1, 2)));
        const Weights weights =
            Weights(quarter == 3 ? vec3(1.0 / 3) : corner / 2 + 1.0 / 6, vec3(-0.5, 0.5, 0), vec3(-0.5, 0, 0.5));
        sum += largest_of(emitted_light(p.scene, surface_point(triangle, weights, normal, vec4(normal, 0), 1), view));
    }
    return sum / 4;
}

void main() {
    const uint index = bvh_thread_index();
    if (index >= p.count) return;
    const EmitterKey key = p.triangles.at[index];
    const ViewRow view = p.anchors.at[key.node];
    Triangle triangle = fetch_referenced(p.scene, view, key.instance, key.reference);
    const mat2x3 edges = world_edges(triangle);
    const vec3 area = cross(edges[0], edges[1]) * handedness(triangle.placement) / 2;
    const vec3 normal = unit_or(area, vec3(0, 1, 0));
    const vec3 to_center = (edges[0] + edges[1]) / 3;
    const float radius = max(length(to_center), max(distance(edges[0], to_center), distance(edges[1], to_center)));
    p.measured.at[index] =
        MeasuredEmitter(displace(triangle.placement, triangle.object[0], triangle.offsets[0]) + to_center, radius,
                        has_flag(triangle.placement.flags, instance_double_sided) ? vec3(0) : normal,
                        mean_brightness(triangle, view, normal) * dot(area, normal));
}
