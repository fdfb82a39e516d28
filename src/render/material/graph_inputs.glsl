// The inputs of a material graph at a point of a triangle.
#ifndef ORIEL_RENDER_GRAPH_POINT_GLSL
#define ORIEL_RENDER_GRAPH_POINT_GLSL

#include "render/scene/triangle.glsl"

// Where a view's own rays come from, in homogeneous coordinates: a point, or with w = 0 a direction.
vec4 eye_of(ViewRow view) {
    return view.orthographic != 0 ? vec4(-view.forward, 0) : vec4(0, 0, 0, 1);
}

// The point has no tangents yet, and is seen from outside. The view gives only the origin and the time.
GraphPoint graph_point(Triangle triangle, ViewRow view, Weights weights, vec4 eye) {
    const InstanceInView placement = triangle.placement;
    const mat3 linear = linear_part(placement);
    // Relative to the first corner, so that large coordinates keep their precision.
    const mat3x2 steps = mat3x2(weights.at.yz, weights.right.yz, weights.down.yz);
    const mat3 object = edges_of(triangle.object) * steps;
    const mat3 world = world_edges(triangle) * steps;
    const vec3 position = place(placement, triangle.object[0]) + triangle.offsets[0] + world[0];
    const mat3x2 uv0 = edges_of(set_uvs(triangle, 0)) * steps;
    const mat3x2 uv1 = edges_of(set_uvs(triangle, 1)) * steps;
    const mat3 all_weights = mat3(weights.at, weights.right, weights.down);
    const mat3x4 colors = corner_colors(triangle) * all_weights;
    const vec3 to_eye = eye.w == 0 ? eye.xyz : unit_or(eye.xyz - position, -view.forward);

    mat3 normals = mat3(unit_or(cross(world_edges(triangle)[0], world_edges(triangle)[1]), to_eye), vec3(0), vec3(0));
    if (has_attribute(triangle, cluster_has_normal)) {
        normals = cofactors(linear / placement.scale) *
                  unpack_directions(corner_directions(triangle, cluster_has_normal)) * all_weights;
    }
    normals *= handedness(placement) / max(length(normals[0]), 1e-30);
    return GraphPoint(
        placement.graph, view.time, in_world(view, position), world[1], world[2], triangle.object[0] + object[0],
        object[1], object[2], normals[0], normals[1] - normals[0] * dot(normals[0], normals[1]),
        normals[2] - normals[0] * dot(normals[0], normals[2]), set_uvs(triangle, 0)[0] + uv0[0], uv0[1], uv0[2],
        set_uvs(triangle, 1)[0] + uv1[0], uv1[1], uv1[2], colors[0], colors[1], colors[2], to_eye, mat2x3(0), 1);
}

void turn_to_side(inout GraphPoint point, float side) {
    point.side = side;
    point.normal *= side;
    point.normal_right *= side;
    point.normal_down *= side;
}

#endif
