// One step down the hierarchy of cells, instances, nodes and clusters, for all views: culling and LOD selection.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "gpu/parameters.glsl"
#include "render/scene/geometry.glsl"
#include "render/visibility/bounds.glsl"
#include "render/visibility/pages.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 2) const uint subject = cull_cells;
layout(constant_id = 3) const uint occlusion = occlusion_off;
layout(constant_id = 4) const uint source = from_queue;
layout(constant_id = 5) const bool crowded = false;  // see is_crowded in cull.h
layout(constant_id = 6) const bool test_bounds = true;
LARGE_PARAMETERS(CullParameters);

SHARED_MUTABLE_POINTER(CullItems, CullItem, 16)
SHARED_MUTABLE_POINTER(MutableVisibleClusters, VisibleCluster, 16)

// How many of an item's siblings share a subgroup.
const uint siblings_together = lane_count < siblings_per_item ? lane_count : siblings_per_item;
const uint sibling_bytes = 64;  // of a node, and of a cluster

// A shadow is filtered over five texels, in which the leaves of scattered plants need not be exact.
const float foliage_shadow_texels = 4;

// One sibling, and what follows if it is visible.
struct Candidate {
    bool wanted;
    OrientedBox box;
    uint instance;  // or a cell's first
    uint flags;
    uint64_t children;  // or the cluster itself
    uint child_count;   // or its triangles
    uint destination;
};

// `magnitude` is that of the coordinates whose rounding the box must absorb.
vec3 padded(vec3 half_size, vec3 magnitude) {
    return half_size + 4e-7 * dot(abs(magnitude) + half_size, vec3(1));
}

OrientedBox place_box(InstanceInView placement, vec3 center, vec3 half_size) {
    const mat3 linear = linear_part(placement);
    const vec3 world = place(placement, center);
    const vec3 reach = padded(half_size, abs(center) + abs(world) / placement.scale);
    const mat3 axes = mat3(linear[0] * reach.x, linear[1] * reach.y, linear[2] * reach.z);
    if (!has_flag(placement.flags, instance_displaced)) return OrientedBox(world, axes);
    const vec3 swayed =
        abs(axes[0]) + abs(axes[1]) + abs(axes[2]) + p.scene.materials.at[placement.material].reach * 1.001;
    return OrientedBox(world, mat3(swayed.x, 0, 0, 0, swayed.y, 0, 0, 0, swayed.z));
}

// No part of a posed mesh has bounds of its own: each takes those of the whole pose.
OrientedBox place_part(InstanceInView placement, vec3 center, vec3 half_size) {
    if (is_posed(placement.flags)) {
        center = p.scene.meshes.at[placement.mesh].box_center;
        half_size = p.scene.meshes.at[placement.mesh].box_half_size;
    }
    return place_box(placement, center, half_size);
}

// Distance is along the view axis, since that is what a picture shrinks by, toward its corners too.
// A node and the clusters made from it pass the same numbers, and must get the same answer.
bool error_shows(ViewRow view, InstanceInView placement, vec4 sphere, float error) {
    if (is_posed(placement.flags) && error < never_simplified) {
        const MeshRecord mesh = p.scene.meshes.at[placement.mesh];
        precise vec3 squares = mesh.box_half_size * mesh.box_half_size;
        precise float radius = sqrt(squares.x + squares.y + squares.z);
        precise float stretched = error * mesh.pose.stretch;
        sphere = vec4(mesh.box_center, radius);
        error = error > 0 ? stretched : 0;
    }
    // A level that is exact at rest may have lost the vertices that a graph moves. Plants only sway, and are too many.
    if (has_flag(placement.flags, instance_displaced) && !is_scattered(placement.instance) && error > 0 &&
        error < never_simplified) {
        precise float widened = error + p.scene.materials.at[placement.material].reach / placement.scale;
        error = widened;
    }
    const vec3 center = place(placement, sphere.xyz);
    precise float gap = transform_row(vec4(view.forward, 0), center) - sphere.w * placement.scale;
    const bool is_exact = has_flag(view.flags, view_of_exact_meshes) && !is_scattered(placement.instance);
    precise float allowed = (is_exact ? 0 : p.error_pixels) * (view.orthographic != 0 ? 1.0 : max(gap, view.near));
    const bool is_leafy_caster = has_flag(view.flags, view_of_casters) && is_scattered(placement.instance) &&
                                 has_flag(placement.flags, instance_masked);
    precise float seen =
        error * placement.scale * view.pixels_per_metre / (is_leafy_caster ? foliage_shadow_texels : 1);
    return error >= never_simplified || seen > allowed;
}

// The test is made in object space, where it holds under any scale or mirror.
bool faces_away(ViewRow view, InstanceInView placement, uint packed_cone, vec3 center, float radius) {
    const vec4 cone = unpackSnorm4x8(packed_cone);
    if (cone.w >= 1 || has_flag(placement.flags, instance_double_sided | instance_displaced) ||
        is_posed(placement.flags))
        return false;
    const mat3 linear = linear_part(placement) / placement.scale;
    const mat3 inverse_transpose = cofactors(linear);
    const float volume = dot(linear[0], inverse_transpose[0]);
    if (!(abs(volume) > 1e-6)) return false;
    const bool parallel = view.orthographic != 0;
    const vec3 ray =
        (parallel ? view.forward : place(placement, center) / placement.scale) * inverse_transpose / volume;
    return dot(ray, cone.xyz) > cone.w * length(ray) + (parallel ? 0.0 : radius);
}

void descend(inout Candidate candidate, uint64_t address, ClusterNode node) {
    candidate.children = address + uint64_t(node.child_offset) * cluster_offset_unit;
    candidate.child_count = node.child_count;
    candidate.destination = node.is_leaf != 0 ? to_clusters : to_next_level;
}

void look_at_scatter_cell(inout Candidate candidate, ViewRow view, uint index) {
    const ScatterCell cell = p.scene.scatter.at[index - scatter_bit];
    if (cell.world != view.world || cell.count == 0) return;
    const vec3 center = from_origin(view, cell.center_high, cell.center_low);
    const GenusPart part = GenusParts(cell.part).at[0];
    const vec3 from_camera = abs(center - view.camera);
    const float sway = gust_reach * length(part.lean) * 2 * cell.half_size.y;
    const float offset = has_flag(part.flags, instance_displaced) ? p.scene.materials.at[part.material].reach : 0;
    const vec3 reach = padded(cell.half_size + vec3(sway, 0, sway) + offset, center);
    const vec2 span =
        has_distances(view) ? vec2(length(max(from_camera - reach, 0)), length(from_camera + reach)) : vec2(0);
    candidate.wanted =
        span.x < part.distances.y && span.y >= part.distances.x && scattered_flags_in(view, part.flags) != 0;
    candidate.box = OrientedBox(center, mat3(reach.x, 0, 0, 0, reach.y, 0, 0, 0, reach.z));
    candidate.instance = scatter_bit | (index - scatter_bit) * cell_capacity;
    candidate.flags = instance_spreads;
    candidate.child_count = cell.count;
}

void look_at_cell(inout Candidate candidate, ViewRow view, uint index) {
    if (is_scattered(index)) {
        look_at_scatter_cell(candidate, view, index);
        return;
    }
    const Cell cell = p.scene.cells.at[index];
    const vec3 center = from_origin(view, cell.center_high, cell.center_low);
    const vec3 reach = padded(cell.half_size, center);
    candidate.wanted = sees_cell(view, cell) && cell.slots_used > 0;
    candidate.box = OrientedBox(center, mat3(reach.x, 0, 0, 0, reach.y, 0, 0, 0, reach.z));
    candidate.instance = index * cell_capacity;
    candidate.flags = instance_spreads;
    candidate.child_count = cell.slots_used;
}

void look_at_node(inout Candidate candidate, ViewRow view, InstanceInView placement, uint64_t address) {
    const ClusterNode node = ClusterNodes(address).at[0];
    candidate.wanted = error_shows(view, placement, node.lod_sphere, node.lod_error);
    candidate.box = place_part(placement, node.box_center, node.box_half_size);
    descend(candidate, address, node);
}

void look_at_cluster(inout Candidate candidate, ViewRow view, InstanceInView placement, uint64_t address) {
    const Cluster cluster = Clusters(address).at[0];
    const vec3 half_size = vec3(cluster.grid_size) * (0.5 * cluster.grid_step);
    const vec3 center = vec3(cluster.grid_min) * cluster.grid_step + half_size;
    candidate.wanted = !error_shows(view, placement, cluster.lod_sphere, cluster.lod_error) &&
                       !(test_bounds && faces_away(view, placement, cluster.cone, center, length(half_size)));
    candidate.box = place_part(placement, center, half_size);
    candidate.children = address;
    candidate.child_count = triangle_count(cluster);
    const uint lanes = tiny_cluster_lanes(any_scatter);
    const bool tiny = crowded && vertex_count(cluster) <= lanes * tiny_vertices_per_lane &&
                      triangle_count(cluster) <= lanes * tiny_triangles_per_lane;
    const bool programmed = has_flag(placement.flags, instance_masked | instance_displaced);
    candidate.destination = programmed ? to_programmed_bin : to_opaque_bin;
    if (tiny && (any_scatter || !programmed)) candidate.destination = to_tiny_bin;
    if (has_flag(placement.flags, instance_translucent)) candidate.destination = to_translucent_bin;
}

// Most instances of a large scene are so far away that one cluster shows them, and skip the tree.
void look_at_instance(inout Candidate candidate, ViewRow view, InstanceInView placement) {
    if (!has_flag(placement.flags, instance_present) || placement.scale == 0 || is_masked_out(p.scene, view, placement))
        return;
    const MeshRecord mesh = p.scene.meshes.at[placement.mesh];
    const uint64_t coarsest = mesh.root + uint64_t(mesh.coarsest_offset) * cluster_offset_unit;
    uint level = has_flag(placement.flags, instance_translucent) ? mesh.lone_levels : 0;
    for (; crowded && level < mesh.lone_levels; ++level) {
        const Cluster lone = Clusters(coarsest - level * sibling_bytes).at[0];
        if (!error_shows(view, placement, lone.lod_sphere, lone.lod_error)) break;
    }
    if (crowded && level < mesh.lone_levels) {
        look_at_cluster(candidate, view, placement, coarsest - level * sibling_bytes);
        return;
    }
    candidate.wanted = true;
    candidate.box = place_box(placement, mesh.box_center, mesh.box_half_size);
    if (mesh.coarsest_count == 0 || error_shows(view, placement, mesh.coarsest_sphere, mesh.coarsest_error)) {
        descend(candidate, mesh.root, ClusterNodes(mesh.root).at[0]);
        return;
    }
    candidate.children = coarsest;
    candidate.child_count = mesh.coarsest_count;
    candidate.destination = to_clusters;
}

void look_at(inout Candidate candidate, ViewRow view, CullItem item, uint sibling) {
    if (subject == cull_cells) {
        look_at_cell(candidate, view, item.index + sibling);
        return;
    }
    candidate.instance = subject == cull_instances ? item.index + sibling : item.index;
    const InstanceInView placement = fetch_instance(p.scene, view, candidate.instance);
    const uint64_t address = item.address + sibling * sibling_bytes;
    candidate.flags = placement.flags;
    if (subject == cull_instances) look_at_instance(candidate, view, placement);
    if (subject == cull_nodes) look_at_node(candidate, view, placement, address);
    if (subject == cull_clusters) look_at_cluster(candidate, view, placement, address);
}

uint first_siblings(uint count) {
    return (1u << min(count, siblings_per_item)) - 1;
}

// How many cells, or instance slots of the view's world, there are from `first` on.
uint siblings_from(uint first) {
    if (subject == cull_cells) return p.source_count - min(first, p.source_count);
    if (first / cell_capacity >= p.source_count) return 0;
    const Cell cell = p.scene.cells.at[first / cell_capacity];
    const uint used = sees_cell(p.views.at[gl_WorkGroupID.z], cell) ? cell.slots_used : 0;
    return used - min(first % cell_capacity, used);
}

CullItem item_of_replica(uint first) {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const uint count = view.replica == no_replica || view.world == no_world ? 0 : p.source_count;
    return CullItem(0, p.first_replica_instance + view.replica * count + first,
                    gl_WorkGroupID.z | first_siblings(count - min(first, count)) << 16);
}

CullItem next_item() {
    if (source != from_queue) {
        const uint first = thread_index() / siblings_per_item * siblings_per_item;
        if (source == from_replica) return item_of_replica(first);
        return CullItem(0, source == from_scatter_cells ? scatter_bit | first : first,
                        gl_WorkGroupID.z | first_siblings(siblings_from(first)) << 16);
    }
    const uint index = thread_index() / siblings_per_item;
    return index < queue_length(p.tested) ? CullItems(p.tested.items).at[index] : CullItem(0, 0, 0);
}

void pass_children_on(QueueAccess queue, bool wanted, Candidate candidate, uint view_index) {
    const uint items = wanted ? (candidate.child_count + siblings_per_item - 1) / siblings_per_item : 0;
    const uint first = reserve(queue, items, 0);
    for (uint i = 0; i < items && first + i < queue.capacity; ++i) {
        const uint skipped = i * siblings_per_item;
        CullItems(queue.items).at[first + i] = CullItem(
            candidate.children + skipped * sibling_bytes, candidate.instance + (subject == cull_cells ? skipped : 0),
            view_index | first_siblings(candidate.child_count - skipped) << 16);
    }
}

void list_as_visible(QueueAccess queue, bool wanted, Candidate candidate, uint view_index) {
    const uint index = reserve(queue, wanted ? 1 : 0, wanted ? candidate.child_count : 0);
    const uint master = master_in(candidate.flags);
    if (wanted && index < queue.capacity) {
        MutableVisibleClusters(queue.items).at[index] =
            VisibleCluster(candidate.children, candidate.instance, view_index | master << 16);
    }
}

// The hidden siblings that share a subgroup stay one item.
void defer(CullItem item, uint sibling, bool hidden) {
    const uvec4 ballot = subgroupBallot(hidden);
    const uint word = lane_count > 32 && gl_SubgroupInvocationID >= 32 ? ballot.y : ballot.x;
    const uint mask = ((word >> gl_SubgroupInvocationID % 32) & first_siblings(siblings_together)) << sibling;
    item.view_and_mask = (item.view_and_mask & 0xffff) | mask << 16;
    uint index;
    if (reserve_one(p.deferred, sibling % siblings_together == 0 && mask != 0, index)) {
        CullItems(p.deferred.items).at[index] = item;
    }
}

void main() {
    const CullItem item = next_item();
    const uint sibling = thread_index() % siblings_per_item;
    const uint view_index = item.view_and_mask & 0xffff;
    const ViewRow view = p.views.at[view_index];

    Candidate candidate = Candidate(false, OrientedBox(vec3(0), mat3(0)), 0, 0, 0, 0, to_next_level);
    if (has_flag(item.view_and_mask >> 16, 1u << sibling)) look_at(candidate, view, item, sibling);

    bool visible = candidate.wanted;
    bool hidden = false;
    if (visible) {
        const bool spreads = has_flag(candidate.flags, instance_spreads);
        const float margin = snap_margin_pixels + (spreads ? point_radius_pixels : 0.0);
        const ClipBox box = project(view.clip_from_world, candidate.box);
        Footprint area = footprint(box, view, margin);
        visible = !test_bounds || (in_frustum(box, view, margin) && !misses_every_sample(area));
        if (visible && test_bounds && area.bounded)
            visible = !is_kept(p.stale, view, view_index, area.first, area.last);
        if (visible && occlusion != occlusion_off && !has_flag(view.flags, view_without_pyramid)) {
            if (occlusion == occlusion_early) {
                area = footprint(project(view.earlier_clip_from_world, candidate.box), view, margin);
            }
            hidden = is_hidden(area, view, p.pyramid, p.pyramid_levels, view_index);
        }
    }

    if (occlusion == occlusion_early) defer(item, sibling, hidden);
    [[unroll]] for (uint destination = 0; destination < cull_output_count; ++destination) {
        const bool wanted = visible && !hidden && candidate.destination == destination;
        if (subject == cull_clusters && destination == to_translucent_bin) {
            list_as_visible(p.outputs[destination], wanted, candidate, view_index);
        } else if (destination < to_opaque_bin) {
            if (subject != cull_clusters) pass_children_on(p.outputs[destination], wanted, candidate, view_index);
        } else if (subject == cull_clusters || (subject == cull_instances && crowded)) {
            list_as_visible(p.outputs[destination], wanted, candidate, view_index);
        }
    }
}
