// A triangle of an instance, and the values of its attributes at a point.
#ifndef ORIEL_RENDER_SCENE_TRIANGLE_GLSL
#define ORIEL_RENDER_SCENE_TRIANGLE_GLSL

#include "gpu/heap.glsl"
#include "render/scene/geometry.glsl"

struct Triangle {
    ClusterReader cluster;
    InstanceInView placement;
    uvec3 corners;
    mat3 object;   // a column for each corner
    mat3 offsets;  // see vertex_offset
    mat3x4 clip;
    vec3 kept;  // see Vertex
};

Triangle fetch_triangle(ViewRow view, InstanceInView placement, uint64_t cluster_address, uint number) {
    ClusterReader cluster = open_cluster(cluster_address);
    const uvec3 corners = read_corners(cluster, number);
    const Vertex a = fetch_vertex(cluster, placement, view, corners.x);
    const Vertex b = fetch_vertex(cluster, placement, view, corners.y);
    const Vertex c = fetch_vertex(cluster, placement, view, corners.z);
    return Triangle(cluster, placement, corners, mat3(a.object, b.object, c.object), mat3(a.offset, b.offset, c.offset),
                    mat3x4(a.clip, b.clip, c.clip), vec3(a.kept, b.kept, c.kept));
}

Triangle fetch_triangle(SceneTables scene, ViewRow view, uint64_t cluster_address, uint instance, uint number) {
    return fetch_triangle(view, fetch_instance(scene, view, instance), cluster_address, number);
}

// From the first corner to the others.
mat2x3 edges_of(mat3 corners) {
    return mat2x3(corners[1] - corners[0], corners[2] - corners[0]);
}

mat2 edges_of(mat3x2 corners) {
    return mat2(corners[1] - corners[0], corners[2] - corners[0]);
}

mat2x3 world_edges(Triangle triangle) {
    const mat2x3 edges = linear_part(triangle.placement) * edges_of(triangle.object);
    return any_graph_offset ? edges + edges_of(triangle.offsets) : edges;
}

// The barycentric weights of the corners, and how they change across a pixel or across a ray's footprint.
struct Weights {
    vec3 at;
    vec3 right;
    vec3 down;
};

bool has_attribute(Triangle triangle, uint flag) {
    return has_flag(triangle.cluster.header.layout_bits, flag);
}

// One word of an attribute, at each corner.
uvec3 corner_words(Triangle triangle, uint flag, uint word) {
    Words data = triangle.cluster.data;
    return uvec3(data.at[attribute_word(triangle.cluster, triangle.corners.x, flag) + word],
                 data.at[attribute_word(triangle.cluster, triangle.corners.y, flag) + word],
                 data.at[attribute_word(triangle.cluster, triangle.corners.z, flag) + word]);
}

// The packed normal or tangent of each corner, as posed.
uvec3 corner_directions(Triangle triangle, uint flag) {
    return uvec3(direction_word(triangle.cluster, triangle.placement, triangle.corners.x, flag),
                 direction_word(triangle.cluster, triangle.placement, triangle.corners.y, flag),
                 direction_word(triangle.cluster, triangle.placement, triangle.corners.z, flag));
}

mat3 unpack_directions(uvec3 words) {
    return mat3(from_octahedron(unpackSnorm2x16(words.x)), from_octahedron(unpackSnorm2x16(words.y)),
                from_octahedron(unpackSnorm2x16(words.z)));
}

mat3x4 corner_colors(Triangle triangle) {
    if (!has_attribute(triangle, cluster_has_color)) return mat3x4(vec4(1), vec4(1), vec4(1));
    const uvec3 low = corner_words(triangle, cluster_has_color, 0);
    const uvec3 high = corner_words(triangle, cluster_has_color, 1);
    return mat3x4(unpackUnorm2x16(low.x), unpackUnorm2x16(high.x), unpackUnorm2x16(low.y), unpackUnorm2x16(high.y),
                  unpackUnorm2x16(low.z), unpackUnorm2x16(high.z));
}

mat3x2 set_uvs(Triangle triangle, uint set) {
    const uint flag = cluster_has_uv0 << set;
    if (!has_attribute(triangle, flag)) return mat3x2(0);
    return transpose(
        mat2x3(uintBitsToFloat(corner_words(triangle, flag, 0)), uintBitsToFloat(corner_words(triangle, flag, 1))));
}

// Where the corners lie in a texture.
mat3x2 corner_uvs(Triangle triangle, TextureRecord map) {
    const mat3x2 uvs = set_uvs(triangle, map.sampler_and_set & 1);
    return map.uv_transform * mat3(uvs[0], 1, uvs[1], 1, uvs[2], 1);
}

vec4 sample_level(TextureRecord map, vec2 uv, float level) {
    return textureLod(
        nonuniformEXT(sampler2D(textures[nonuniformEXT(map.image)], samplers[nonuniformEXT(map.sampler_and_set / 2)])),
        uv, level);
}

vec4 sample_gradients(TextureRecord map, vec2 uv, vec2 right, vec2 down) {
    return textureGrad(
        nonuniformEXT(sampler2D(textures[nonuniformEXT(map.image)], samplers[nonuniformEXT(map.sampler_and_set / 2)])),
        uv, right, down);
}

// Relative to the first corner, so that large coordinates keep their precision.
vec4 sample_map(TextureRecord map, mat3x2 uvs, Weights weights) {
    const mat2 edges = edges_of(uvs);
    return sample_gradients(map, uvs[0] + edges * weights.at.yz, edges * weights.right.yz, edges * weights.down.yz);
}

#endif
