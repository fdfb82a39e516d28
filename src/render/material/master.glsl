// The frame of a master material's shader, which runs over that master's pixels and defines `evaluate`.
#ifndef ORIEL_RENDER_MASTER_GLSL
#define ORIEL_RENDER_MASTER_GLSL

#include "render/material/facet.glsl"
#include "render/material/gbuffer.glsl"
#include "render/visibility/triangle.glsl"

layout(local_size_x = shading_group_size) in;
layout(push_constant, scalar) uniform Push {
    ShadeParameters p;
};

// A pixel's point on its triangle.
struct Hit {
    Triangle triangle;
    Weights weights;
    mat2x3 edges;  // from the first corner, in world space
    vec3 normal;   // of the outside
    float side;    // -1 where the inside is seen
};

Surface evaluate(Hit hit, MaterialRecord material);

float handedness(Triangle triangle) {
    return has_flag(triangle.placement.flags, instance_mirrored) ? -1 : 1;
}

vec3 interpolate_direction(uvec3 words, Weights weights) {
    return mat3(from_octahedron(unpackSnorm2x16(words.x)), from_octahedron(unpackSnorm2x16(words.y)),
                from_octahedron(unpackSnorm2x16(words.z))) *
           weights.at;
}

// White where the slot is unused.
vec4 sample_slot(Hit hit, TextureRecord map) {
    return map.image == no_texture ? vec4(1) : sample_map(map, corner_uvs(hit.triangle, map), hit.weights);
}

vec3 base_color(Hit hit, MaterialRecord material) {
    const vec4 vertex_color = corner_colors(hit.triangle) * hit.weights.at;
    return (material.base_color * vertex_color * sample_slot(hit, material.base_color_texture)).rgb;
}

Hit find_hit(View view, VisibleCluster visible, uint id, ivec2 pixel) {
    Triangle triangle = fetch_triangle(p.scene, view, visible, triangle_of(id));
    const Weights weights = along_whole_line(weights_at(triangle.clip, view, pixel), triangle.kept);
    const mat3 linear = linear_part(triangle.placement);
    const mat2x3 edges =
        linear * mat2x3(triangle.object[1] - triangle.object[0], triangle.object[2] - triangle.object[0]);
    const vec3 to_eye = -ray_direction(view, pixel);
    const vec3 face = unit_or(cross(edges[0], edges[1]) * handedness(triangle), to_eye);
    vec3 normal = face;
    if (has_attribute(triangle, cluster_has_normal)) {
        const vec3 object = interpolate_direction(corner_directions(triangle, cluster_has_normal), weights);
        normal = unit_or(cofactors(linear / triangle.placement.scale) * object * handedness(triangle), face);
    }
    const bool inside = has_flag(triangle.placement.flags, instance_double_sided) && dot(face, to_eye) < 0;
    return Hit(triangle, weights, edges, normal, inside ? -1 : 1);
}

// The mean height of the corners' tangent planes over a point, in the mesh's space.
float bulge_of(Hit hit) {
    if (!has_attribute(hit.triangle, cluster_has_normal)) return 0;
    const uvec3 words = corner_directions(hit.triangle, cluster_has_normal);
    const mat3 corners = hit.triangle.object;
    const vec3 point = corners * hit.weights.at;
    vec3 heights;
    for (int i = 0; i < 3; ++i) heights[i] = dot(corners[i] - point, from_octahedron(unpackSnorm2x16(words[i])));
    return dot(max(heights * hit.side, 0), hit.weights.at);
}

Facet facet_of(Hit hit, View view, ivec2 pixel, float depth) {
    const vec3 ray = ray_direction(view, pixel);
    const vec3 face = unit_or(cross(hit.edges[0], hit.edges[1]), ray);
    const float pixels_per_unit = hit.triangle.placement.scale / pixel_size(view, view_distance(view, depth));
    return Facet(dot(face, ray) > 0 ? -face : face, bulge_of(hit) * pixels_per_unit,
                 hit.triangle.cluster.header.lod_error * pixels_per_unit);
}

void main() {
    const uint index =
        (gl_WorkGroupID.y * groups_per_row + gl_WorkGroupID.x) * shading_group_size + gl_LocalInvocationID.x;
    if (index >= p.bin.at[0].count) return;
    const ivec2 texel = unpack_pixel(p.pixel_list.at[p.bin.at[0].first + index]);
    const uint place = texel.y * p.row_pitch + texel.x;
    const uvec2 words = p.visibility.at[place];
    const uint id = words.x;
    const VisibleCluster visible = p.visible.at[slot_of(id)];
    const View view = p.views.at[view_of(visible)];

    Hit hit = find_hit(view, visible, id, texel - view.atlas_offset);
    if (uint64_t(p.facets) != 0) {
        p.facets.at[place] = pack_facet(facet_of(hit, view, texel - view.atlas_offset, uintBitsToFloat(words.y)));
    }
    Surface surface = evaluate(hit, p.scene.materials.at[hit.triangle.placement.material]);
    if (has_flag(hit.triangle.placement.flags, instance_tinted)) {
        const InstanceTint own = p.tints.at[visible.instance];
        if (!surface.lit) surface.emission = max(surface.emission - surface.base_color * (1 - own.tint), 0);
        surface.base_color *= own.tint;
        surface.emission += own.emission;
    }
    store_surface(p.gbuffer, texel, surface);
}

#endif
