// From the id in a pixel back to its triangle, and the values of its attributes there.
#ifndef ORIEL_RENDER_TRIANGLE_GLSL
#define ORIEL_RENDER_TRIANGLE_GLSL

#include "gpu/heap.glsl"
#include "render/scene/geometry.glsl"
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
    const Identity a = fetch_identity(scene, mine.instance);
    const Identity b = fetch_identity(scene, theirs.instance);
    if (a.object_id != b.object_id) {
        return a.object_id + fetch_traits(scene, mine.instance).rank_offset >
               b.object_id + fetch_traits(scene, theirs.instance).rank_offset;
    }
    return a.part != b.part ? a.part > b.part : mine.instance > theirs.instance;
}

struct Triangle {
    ClusterReader cluster;
    InstanceInView placement;
    uvec3 corners;
    mat3 object;   // a column for each corner
    mat3 offsets;  // see vertex_offset
    mat3x4 clip;
    vec3 kept;  // see Vertex
};

Triangle fetch_triangle(SceneTables scene, View view, VisibleCluster visible, uint number) {
    ClusterReader cluster = open_cluster(visible.address);
    const InstanceInView placement = fetch_instance(scene, view, visible.instance);
    const uvec3 corners = read_corners(cluster, number);
    const Vertex a = fetch_vertex(cluster, placement, view, corners.x);
    const Vertex b = fetch_vertex(cluster, placement, view, corners.y);
    const Vertex c = fetch_vertex(cluster, placement, view, corners.z);
    return Triangle(cluster, placement, corners, mat3(a.object, b.object, c.object), mat3(a.offset, b.offset, c.offset),
                    mat3x4(a.clip, b.clip, c.clip), vec3(a.kept, b.kept, c.kept));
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

// Perspective-correct weights of the corners, and how they change from one pixel to the next.
struct Weights {
    vec3 at;
    vec3 right;
    vec3 down;
};

// In homogeneous coordinates (Olano and Greer 1997), so corners behind the eye need no clipping.
Weights weights_at(mat3x4 clip, View view, ivec2 pixel) {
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
