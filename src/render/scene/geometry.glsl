// The one instance fetch and the one vertex function, shared by culling, rasterizing and shading.
#ifndef ORIEL_RENDER_GEOMETRY_GLSL
#define ORIEL_RENDER_GEOMETRY_GLSL

#include "asset/model/cluster_format.h"
#include "render/scene/graph/nodes.glsl"
#include "render/scene/scatter/scatter.glsl"

// What a scene lacks is compiled away. SceneHandles::features gives its value.
layout(constant_id = 7) const uint scene_features = 0;
const bool any_posed = (scene_features & scene_has_poses) != 0;
const bool any_scatter = (scene_features & scene_has_scatter) != 0;

const bool any_spreads = (scene_features & scene_lacks_spreads) == 0;

const float point_radius_pixels = 1.5;
const float line_radius_pixels = 0.75;

// An instance as one view sees it.
struct InstanceInView {
    vec4 rows[3];  // world_from_object, relative to the view's origin
    float scale;
    uint mesh;
    uint material;
    uint flags;
    uint64_t posed;  // the address of its mesh's vertices, if it is posed
    uint instance;
    GraphInstance graph;  // only if its material is one
};

bool has_flag(uint flags, uint flag) {
    return (flags & flag) != 0;
}

bool is_posed(uint instance_flags) {
    return any_posed && has_flag(instance_flags, instance_posed);
}

uint64_t posed_address(SceneTables scene, uint first_word) {
    return uint64_t(scene.posed) + uint64_t(first_word) * 4;
}

vec4[3] relative_rows(ViewRow view, vec4 rows[3], vec3 position_low) {
    const vec3 position = from_origin(view, vec3(rows[0].w, rows[1].w, rows[2].w), position_low);
    return vec4[3](vec4(rows[0].xyz, position.x), vec4(rows[1].xyz, position.y), vec4(rows[2].xyz, position.z));
}

// Points and lines have a width only on screen, and so cast nothing.
uint scattered_flags_in(ViewRow view, uint flags) {
    if (!has_flag(view.flags, view_of_casters)) return flags;
    if (has_flag(flags, instance_shadowless | instance_spreads | instance_clear)) return 0;
    return (flags | instance_double_sided) & ~instance_translucent;
}

uint flags_in(ViewRow view, uint flags) {
    const bool is_left_out = has_flag(view.flags, view_of_opaque_props) && has_flag(flags, instance_translucent);
    return is_left_out ? 0 : scattered_flags_in(view, flags);
}

// A position in the world itself, as precisely as one float holds it.
vec3 in_world(ViewRow view, vec3 position) {
    precise vec3 sum = view.origin_high + (view.origin_low + position);
    return sum;
}

bool is_scattered(uint index) {
    return any_scatter && index >= scatter_bit;
}

bool sees_cell(ViewRow view, Cell cell) {
    return cell.world == view.world && (cell.cut == 0 || cell.cut == view.cut);
}

InstanceTraits fetch_traits(SceneTables scene, uint index) {
    if (is_scattered(index)) return GenusParts(scene.scatter.at[scatter_row(index)].part).at[0].traits;
    if (!has_flag(scene.instances.at[index].flags, instance_tinted))
        return InstanceTraits(0, 0, 1, first_visibility_layer);
    return scene.tints.at[index].traits;
}

uint visibility_layers_of(SceneTables scene, InstanceInView placement) {
    return fetch_traits(scene, placement.instance).visibility_layers;
}

bool is_masked_out(SceneTables scene, ViewRow view, InstanceInView placement) {
    return has_mask(view.flags) && !passes_mask(view.flags, visibility_layers_of(scene, placement));
}

// Of an instance that has instance_tinted.
InstanceTint fetch_tint(SceneTables scene, uint index) {
    if (!is_scattered(index)) return scene.tints.at[index];
    const ScatterInstance instance =
        ScatterInstances(scene.scatter.at[scatter_row(index)].instances).at[index % cell_capacity];
    const vec3 root = unpackUnorm4x8(instance.tint).rgb;
    return InstanceTint(root * root, vec3(0), unpackUnorm4x8(instance.data), fetch_traits(scene, index));
}

// `origin` is in the world itself.
GraphInstance graph_instance(SceneTables scene, InstanceInView placement, vec3 origin, float random) {
    if (!any_graph || master_in(placement.flags) < first_graph_master) return placement.graph;
    return GraphInstance(
        scene.materials.at[placement.material].more, scene.materials.at[placement.material].reach, placement.scale,
        origin, random,
        has_flag(placement.flags, instance_tinted) ? fetch_tint(scene, placement.instance).data : vec4(0));
}

const GraphInstance no_graph = GraphInstance(0, 0, 1, vec3(0), 0, vec4(0));

InstanceInView place_scattered(SceneTables scene, ViewRow view, uint index, float time) {
    const Scattered scattered = fetch_scattered(scene, view, index);
    const GenusPart part = scattered.part;
    const float size = size_in_view(scattered, view);
    precise float scale = size * part.scale;
    InstanceInView placement = InstanceInView(scattered_rows(scattered, size, time), scale, part.mesh, part.material,
                                              scattered_flags_in(view, part.flags), 0, index, no_graph);
    placement.graph = graph_instance(scene, placement, scattered.in_world, scattered.random);
    return placement;
}

InstanceInView fetch_instance(SceneTables scene, ViewRow view, uint index) {
    if (is_scattered(index)) return place_scattered(scene, view, index, view.time);
    const Instance instance = scene.instances.at[index];
    const uint first_word = is_posed(instance.flags) ? scene.meshes.at[instance.mesh].pose.first_word : 0;
    InstanceInView placement = InstanceInView(relative_rows(view, instance.rows, instance.position_low), instance.scale,
                                              instance.mesh, instance.material, flags_in(view, instance.flags),
                                              posed_address(scene, first_word), index, no_graph);
    placement.graph = graph_instance(scene, placement, vec3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w),
                                     random_at(ivec3(instance.object_id, 0, 0)).x);
    return placement;
}

// What names an instance whatever its slot.
struct Identity {
    uint object_id;
    uint part;
};

Identity fetch_identity(SceneTables scene, uint index) {
    if (is_scattered(index)) {
        const ScatterCell cell = scene.scatter.at[scatter_row(index)];
        const GenusPart part = GenusParts(cell.part).at[0];
        const vec3 position = ScatterInstances(cell.instances).at[index % cell_capacity].position;
        const uint number =
            cell.first_number != 0 ? Words(cell.instances).at[cell.first_number + index % cell_capacity] : 0;
        return Identity(part.object_id + number,
                        scramble_cell(floatBitsToUint(position)).x + (part.flags >> instance_part_shift));
    }
    return Identity(scene.instances.at[index].object_id, scene.instances.at[index].flags >> instance_part_shift);
}

// Settles a tie between two instances by an order that owes nothing to their slots, which differ from run to run.
bool outranks(SceneTables scene, uint instance, uint rival) {
    const Identity a = fetch_identity(scene, instance);
    const Identity b = fetch_identity(scene, rival);
    if (a.object_id != b.object_id) {
        return a.object_id + fetch_traits(scene, instance).rank_offset >
               b.object_id + fetch_traits(scene, rival).rank_offset;
    }
    return a.part != b.part ? a.part > b.part : instance > rival;
}

vec3 place(InstanceInView placement, vec3 point) {
    return vec3(transform_row(placement.rows[0], point), transform_row(placement.rows[1], point),
                transform_row(placement.rows[2], point));
}

mat3 linear_part(InstanceInView placement) {
    return transpose(mat3(placement.rows[0].xyz, placement.rows[1].xyz, placement.rows[2].xyz));
}

float handedness(InstanceInView placement) {
    return has_flag(placement.flags, instance_mirrored) ? -1 : 1;
}

// A cluster, and where the runs of its data begin.
struct ClusterReader {
    Cluster header;
    Words data;
    uvec3 position_bits;
    uint positions_word;
    uint attributes_word;
};

ClusterReader open_cluster(uint64_t address) {
    ClusterReader reader;
    reader.header = Clusters(address).at[0];
    reader.data = Words(address + uint64_t(reader.header.data_offset) * cluster_offset_unit);
    reader.position_bits = uvec3(findMSB(reader.header.grid_size) + 1);
    const uint vertex_bits = reader.position_bits.x + reader.position_bits.y + reader.position_bits.z;
    reader.positions_word = (triangle_count(reader.header) * 3 * cluster_index_bits + 31) / 32;
    reader.attributes_word = reader.positions_word + (vertex_count(reader.header) * vertex_bits + 31) / 32;
    return reader;
}

// The 32 bits that begin `shift` (0 to 31) bits into two words.
uint funnel(uint low, uint high, uint shift) {
    return (low >> shift) | ((high << 1) << (31 - shift));
}

uint low_bits(uint word, uint count) {
    return word & ((1u << count) - 1);
}

uvec3 read_corners(ClusterReader reader, uint triangle) {
    const uint bit = triangle * 3 * cluster_index_bits;
    const uint fields = funnel(reader.data.at[bit / 32], reader.data.at[bit / 32 + 1], bit % 32);
    return (uvec3(fields) >> (uvec3(0, 1, 2) * cluster_index_bits)) & (cluster_max_vertices - 1);
}

vec3 read_position(ClusterReader reader, uint vertex) {
    const uvec3 bits = reader.position_bits;
    const uint bit = vertex * (bits.x + bits.y + bits.z);
    const uint word = reader.positions_word + bit / 32;
    const uvec4 words =
        uvec4(reader.data.at[word], reader.data.at[word + 1], reader.data.at[word + 2], reader.data.at[word + 3]);
    const uvec3 from_x = uvec3(funnel(words.x, words.y, bit % 32), funnel(words.y, words.z, bit % 32),
                               funnel(words.z, words.w, bit % 32));
    const uvec2 from_y = uvec2(funnel(from_x.x, from_x.y, bits.x), funnel(from_x.y, from_x.z, bits.x));
    const uint from_z = funnel(from_y.x, from_y.y, bits.y);
    const uvec3 field = uvec3(low_bits(from_x.x, bits.x), low_bits(from_y.x, bits.y), low_bits(from_z, bits.z));
    return vec3(reader.header.grid_min + ivec3(field)) * reader.header.grid_step;
}

// The first word of one attribute of a vertex. `attribute_flag` is one of the cluster_has_ flags.
uint attribute_word(ClusterReader reader, uint vertex, uint attribute_flag) {
    const uint two_words = cluster_has_uv0 | cluster_has_uv1 | cluster_has_color;
    const uint one_word = cluster_has_normal | cluster_has_tangent | cluster_has_rest_vertex;
    const uint present = reader.header.layout_bits & (one_word | two_words);
    const uint before = present & (attribute_flag - 1);
    const uint stride = bitCount(present) + bitCount(present & two_words);
    return reader.attributes_word + vertex * stride + bitCount(before) + bitCount(before & two_words);
}

// The first word of a vertex among those of its posed mesh.
uint posed_word(ClusterReader reader, uint vertex) {
    const uint stride = 3 + bitCount(reader.header.layout_bits & (cluster_has_normal | cluster_has_tangent));
    return reader.data.at[attribute_word(reader, vertex, cluster_has_rest_vertex)] * stride;
}

vec3 object_position(ClusterReader reader, InstanceInView placement, uint vertex) {
    if (!is_posed(placement.flags)) return read_position(reader, vertex);
    const uint word = posed_word(reader, vertex);
    Words posed = Words(placement.posed);
    return uintBitsToFloat(uvec3(posed.at[word], posed.at[word + 1], posed.at[word + 2]));
}

// `attribute_flag` is cluster_has_normal or cluster_has_tangent.
uint direction_word(ClusterReader reader, InstanceInView placement, uint vertex, uint attribute_flag) {
    if (!is_posed(placement.flags)) return reader.data.at[attribute_word(reader, vertex, attribute_flag)];
    return Words(placement.posed).at[posed_word(reader, vertex) + (attribute_flag == cluster_has_normal ? 3 : 4)];
}

// An attribute of two words.
uvec2 attribute_pair(ClusterReader reader, uint vertex, uint attribute_flag, uvec2 otherwise) {
    if (!has_flag(reader.header.layout_bits, attribute_flag)) return otherwise;
    const uint word = attribute_word(reader, vertex, attribute_flag);
    return uvec2(reader.data.at[word], reader.data.at[word + 1]);
}

// How far its material's graph moves a vertex at some time, in the world.
vec3 vertex_offset(ClusterReader reader, InstanceInView placement, ViewRow view, uint vertex, vec3 object, float time) {
    if (!any_graph_offset || !has_flag(placement.flags, instance_displaced)) return vec3(0);
    vec3 normal = vec3(0);
    if (has_flag(reader.header.layout_bits, cluster_has_normal)) {
        normal = from_octahedron(unpackSnorm2x16(direction_word(reader, placement, vertex, cluster_has_normal)));
        normal = unit_or(cofactors(linear_part(placement) / placement.scale) * normal * handedness(placement), vec3(0));
    }
    const uvec2 color = attribute_pair(reader, vertex, cluster_has_color, uvec2(~0u));
    const GraphPoint point = GraphPoint(
        placement.graph, time, in_world(view, place(placement, object)), vec3(0), vec3(0), object, vec3(0), vec3(0),
        normal, vec3(0), vec3(0), uintBitsToFloat(attribute_pair(reader, vertex, cluster_has_uv0, uvec2(0))), vec2(0),
        vec2(0), uintBitsToFloat(attribute_pair(reader, vertex, cluster_has_uv1, uvec2(0))), vec2(0), vec2(0),
        vec4(unpackUnorm2x16(color.x), unpackUnorm2x16(color.y)), vec4(0), vec4(0), vec3(0), mat2x3(0), 1);
    precise vec3 offset = graph_offset(master_in(placement.flags), point);
    precise float squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    precise vec3 bounded = offset * min(placement.graph.reach * inversesqrt(squared), 1);
    return squared > 0 && squared < 1e38 ? bounded : vec3(0);
}

vec3 displace(InstanceInView placement, vec3 object, vec3 offset) {
    precise vec3 moved = place(placement, object) + offset;
    return any_graph_offset ? moved : place(placement, object);
}

struct Vertex {
    vec3 object;
    vec3 offset;
    vec4 clip;
    float kept;  // 1, but at an end of a line behind the near plane: the share of the line that is drawn
};

Vertex center_of(ClusterReader reader, InstanceInView placement, ViewRow view, uint vertex) {
    const vec3 object = object_position(reader, placement, vertex);
    const vec3 offset = vertex_offset(reader, placement, view, vertex, object, view.time);
    return Vertex(object, offset, project(view.clip_from_world, displace(placement, object, offset)), 1);
}

// Moves a vertex of a point or a line to its corner of the quad.
Vertex spread(ClusterReader reader, InstanceInView placement, ViewRow view, uint vertex, Vertex center) {
    const vec2 side = vec2(vertex & 1, (vertex >> 1) & 1) * 2 - 1;
    precise vec4 clip = center.clip;
    precise vec2 pixels = side * point_radius_pixels;
    precise float kept = 1;
    if (has_flag(reader.header.layout_bits, cluster_of_lines)) {
        const vec4 other = center_of(reader, placement, view, vertex ^ 2).clip;
        // The line's direction on screen, which needs no division and so holds with an end behind the eye.
        precise vec2 along = (clip.xy * other.w - other.xy * clip.w) * side.y;
        const float longer = max(abs(along.x), abs(along.y));
        along /= longer;
        precise float reach = sqrt(along.x * along.x + along.y * along.y);
        pixels = longer > 0 ? vec2(-along.y, along.x) * (side.x * line_radius_pixels / reach) : vec2(0);
        // Behind the eye the quad would twist, so the line ends at the near plane.
        precise vec2 ahead = vec2(clip.w - clip.z, other.w - other.z);
        if (ahead.x < 0 && ahead.y > 0) {
            kept = ahead.y / (ahead.y - ahead.x);
            clip = other + (clip - other) * kept;
        }
    }
    clip.xy += pixels * clip.w;
    return Vertex(center.object, center.offset, clip, kept);
}

Vertex fetch_vertex(ClusterReader reader, InstanceInView placement, ViewRow view, uint vertex) {
    const Vertex center = center_of(reader, placement, view, vertex);
    if (any_spreads && has_flag(placement.flags, instance_spreads))
        return spread(reader, placement, view, vertex, center);
    return center;
}

#endif
