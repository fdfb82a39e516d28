// The surface point that a pixel of the visibility buffer shows.
#ifndef ORIEL_RENDER_VISIBILITY_PIXEL_POINT_GLSL
#define ORIEL_RENDER_VISIBILITY_PIXEL_POINT_GLSL

#include "render/material/surface_point.glsl"
#include "render/visibility/geometric_normal.glsl"
#include "render/visibility/triangle.glsl"

SurfacePoint surface_point_at_pixel(SceneTables scene, ViewRow view, VisibleCluster visible, uint id, ivec2 pixel) {
    Triangle triangle = fetch_triangle(scene, view, visible, triangle_of(id));
    const Weights weights = along_whole_line(weights_at(triangle.clip, view, pixel), triangle.kept);
    return surface_point(triangle, weights, -ray_direction(view, pixel), eye_of(view), view.gradient_scale);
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

GeometricNormal geometric_normal_of(SurfacePoint hit, ViewRow view, ivec2 pixel, float depth) {
    const vec3 ray = ray_direction(view, pixel);
    const vec3 face = unit_or(cross(hit.edges[0], hit.edges[1]), ray);
    const float pixels_per_unit = hit.triangle.placement.scale / pixel_size(view, view_distance(view, depth));
    return GeometricNormal(dot(face, ray) > 0 ? -face : face, bulge_of(hit) * pixels_per_unit,
                           hit.triangle.cluster.header.lod_error * pixels_per_unit);
}

#endif
