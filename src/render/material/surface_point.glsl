// The point of a triangle that a pixel shows.
#ifndef ORIEL_RENDER_SURFACE_POINT_GLSL
#define ORIEL_RENDER_SURFACE_POINT_GLSL

#include "render/gbuffer/geometric_normal.glsl"
#include "render/material/graph_inputs.glsl"

struct SurfacePoint {
    Triangle triangle;
    Weights weights;
    mat2x3 edges;  // from the first corner, in world space
    vec3 normal;   // of the outside
    float side;    // -1 where the inside is seen
};

SurfacePoint find_hit(SceneTables scene, View view, VisibleCluster visible, uint id, ivec2 pixel) {
    Triangle triangle = fetch_triangle(scene, view, visible, triangle_of(id));
    const Weights weights = along_whole_line(weights_at(triangle.clip, view, pixel), triangle.kept);
    const mat3 linear = linear_part(triangle.placement);
    const mat2x3 edges = world_edges(triangle);
    const vec3 to_eye = -ray_direction(view, pixel);
    const vec3 face = unit_or(cross(edges[0], edges[1]) * handedness(triangle.placement), to_eye);
    vec3 normal = face;
    if (has_attribute(triangle, cluster_has_normal)) {
        const vec3 object = unpack_directions(corner_directions(triangle, cluster_has_normal)) * weights.at;
        normal = unit_or(cofactors(linear / triangle.placement.scale) * object * handedness(triangle.placement), face);
    }
    const bool inside = has_flag(triangle.placement.flags, instance_double_sided) && dot(face, to_eye) < 0;
    return SurfacePoint(triangle, weights, edges, normal, inside ? -1 : 1);
}

// The mean height of the corners' tangent planes over a point, in the mesh's space.
float bulge_of(SurfacePoint hit) {
    if (!has_attribute(hit.triangle, cluster_has_normal)) return 0;
    const uvec3 words = corner_directions(hit.triangle, cluster_has_normal);
    const mat3 corners = hit.triangle.object;
    const vec3 point = corners * hit.weights.at;
    vec3 heights;
    for (int i = 0; i < 3; ++i) heights[i] = dot(corners[i] - point, from_octahedron(unpackSnorm2x16(words[i])));
    return dot(max(heights * hit.side, 0), hit.weights.at);
}

GeometricNormal geometric_normal_of(SurfacePoint hit, View view, ivec2 pixel, float depth) {
    const vec3 ray = ray_direction(view, pixel);
    const vec3 face = unit_or(cross(hit.edges[0], hit.edges[1]), ray);
    const float pixels_per_unit = hit.triangle.placement.scale / pixel_size(view, view_distance(view, depth));
    return GeometricNormal(dot(face, ray) > 0 ? -face : face, bulge_of(hit) * pixels_per_unit,
                           hit.triangle.cluster.header.lod_error * pixels_per_unit);
}

#endif
