// A point of a surface, which is all that a material needs. It is made from a ray here, and from a pixel in
// visibility/pixel_point.glsl. Positions are relative to the origin of the view that fetched the triangle.
#ifndef ORIEL_RENDER_MATERIAL_SURFACE_POINT_GLSL
#define ORIEL_RENDER_MATERIAL_SURFACE_POINT_GLSL

#include "render/material/graph_inputs.glsl"

struct SurfacePoint {
    Triangle triangle;
    Weights weights;
    mat2x3 edges;          // from the first corner, in world space
    vec3 normal;           // the interpolated normal of the outside
    float side;            // -1 where the inside is seen
    vec4 eye;              // where it is seen from; see eye_of
    float gradient_scale;  // what the gradients of `weights` were multiplied by, to keep textures sharp
};

SurfacePoint surface_point(Triangle triangle, Weights weights, vec3 to_eye, vec4 eye, float gradient_scale) {
    const mat3 linear = linear_part(triangle.placement);
    const mat2x3 edges = world_edges(triangle);
    const vec3 face = unit_or(cross(edges[0], edges[1]) * handedness(triangle.placement), to_eye);
    vec3 normal = face;
    if (has_attribute(triangle, cluster_has_normal)) {
        const vec3 object = unpack_directions(corner_directions(triangle, cluster_has_normal)) * weights.at;
        normal = unit_or(cofactors(linear / triangle.placement.scale) * object * handedness(triangle.placement), face);
    }
    const bool inside = has_flag(triangle.placement.flags, instance_double_sided) && dot(face, to_eye) < 0;
    return SurfacePoint(triangle, weights, edges, normal, inside ? -1 : 1, eye, gradient_scale);
}

// Where a ray with a unit direction meets a triangle's plane (Moeller and Trumbore 1997). `width` is that of the ray's
// cone there, in metres, and chooses the mips.
Weights weights_on_ray(Triangle triangle, vec3 origin, vec3 direction, float width) {
    const mat2x3 edges = world_edges(triangle);
    const mat2x3 across = mat2x3(cross(direction, edges[1]), cross(edges[0], direction));
    const float volume = dot(edges[0], across[0]);
    const vec3 from_corner = origin - displace(triangle.placement, triangle.object[0], triangle.offsets[0]);
    const vec3 right = normalize(cross(direction, abs(direction.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0))) * width;
    // Each column holds the weights of the second and third corners.
    const mat3x2 shares =
        transpose(across) * mat3(from_corner, right, cross(direction, right)) * (abs(volume) > 1e-36 ? 1 / volume : 0);
    // Rounding can put a hit just outside its triangle.
    const vec3 inside = clamp(vec3(1 - shares[0].x - shares[0].y, shares[0]), 0, 1);
    return Weights(inside / (inside.x + inside.y + inside.z), vec3(-shares[1].x - shares[1].y, shares[1]),
                   vec3(-shares[2].x - shares[2].y, shares[2]));
}

#endif
