// A ray's walk through a world's tree and those of its meshes, one step at a time. The walk is global to the shader,
// which declares `p.rays` and `const bool stops_at_blocker`. If that is true, the walk ends at the first opaque caster,
// and only notes whether it has crossed anything translucent. Otherwise it finds the nearest hit.
#ifndef ORIEL_RENDER_RAY_TRAVERSE_GLSL
#define ORIEL_RENDER_RAY_TRAVERSE_GLSL

#include "render/ray/alpha_test.glsl"
#include "render/ray/intersect.glsl"
#include "render/ray/tint.glsl"

SHARED_POINTER(BvhInstances, BvhInstance, 16)

struct Ray {
    vec3 origin_high;  // their sum is the origin, in the world itself
    vec3 origin_low;
    vec3 direction;
    vec2 span;  // a hit lies beyond the first distance, and no farther than the second
    uint view;
    uint meets;  // a RayFilter
};

// From a position that is relative to a view's origin.
Ray ray_in_view(uint view, vec3 origin, vec3 direction, vec2 span, uint meets) {
    return Ray(p.rays.views.at[view].origin_high, p.rays.views.at[view].origin_low + origin, direction, span, view,
               meets);
}

// Some of a node's children, or of its leaves: the offset of the first, and then two masks. The low 16 bits say which
// it has. The high 16 say which are yet to be visited, in the ray's order, so that the lowest bit is the nearest.
#define SlotGroup uvec2

const uint in_world_tree = ~0u;

// A ray may walk two top-level trees. The first is that of its world. The second is that of its replica, or in real
// time that of the world's many small instances.
const bool walks_two_trees = (ray_features & rays_walk_two_trees) != 0;
// Takes the place of the leaf of a hit in the first of those. The hit's part is then its instance.
const uint in_earlier_tree = no_instance - 1;
// A level of nodes of each tree, and an instance's siblings.
const uint stack_size = 2 * 14 + 1;

struct Walk {
    Ray ray;
    LocalRay local;
    uint64_t world_root;
    vec3 world_origin;  // from the anchor
    uint64_t root;
    SlotGroup nodes;
    SlotGroup leaves;
    uint depth;           // of the stack
    uint instance_depth;  // its depth when the ray entered the instance, or in_world_tree
    uint instance_leaf;
    uint instance_flags;
    uint hit_leaf;
    uint hit_part;
    uint hit_reference;
    bool crossed_translucent;
    uvec3 absorbance;  // of those; only with rays_are_tinted
    bool is_in_last_tree;
    bool meets_only_props;  // only with rays_check_maps
};

Walk walk;
SlotGroup walk_stack[stack_size];

bool has_pending(SlotGroup group) {
    return group.y > 0xffff;
}

BvhInstance instance_at(uint leaf) {
    return BvhInstances(in_tree(walk.world_root, leaf)).at[0];
}

// From a position in a high and a low part. glslang hangs if `precise` reaches the walk itself.
vec3 origin_from(Ray ray, vec3 high, vec3 low) {
    precise vec3 offset = (ray.origin_high - high) + (ray.origin_low - low);
    return offset;
}

// Has the next step visit the root, as the only child of a node.
void aim_at_root() {
    walk.nodes = SlotGroup(0, 1u << 16);
    walk.leaves = SlotGroup(0);
}

// Has the next step enter one instance of the top-level tree, in which nothing else may be pending.
void aim_at_leaf(uint offset) {
    walk.leaves = SlotGroup(offset, 1u << 16);
    walk.instance_depth = in_world_tree;
}

// Takes the nearest that is pending, and returns its rank among those that the group has.
uint take_nearest(inout SlotGroup group) {
    const uint bit = findLSB(group.y >> 16);
    group.y ^= 0x10000u << bit;
    return bitCount(group.y & ((1u << (bit ^ walk.local.octant)) - 1));
}

// Moves bit i of each byte to bit i ^ octant.
uint in_ray_order(uint bits) {
    const uint octant = walk.local.octant;
    bits = (octant & 1) != 0 ? (bits & 0x555555) << 1 | (bits >> 1 & 0x555555) : bits;
    bits = (octant & 2) != 0 ? (bits & 0x333333) << 2 | (bits >> 2 & 0x333333) : bits;
    return (octant & 4) != 0 ? (bits & 0x0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f) : bits;
}

void visit_node() {
    const uint64_t node = in_tree(walk.root, walk.nodes.x + take_nearest(walk.nodes) * node_units);
    const uvec4 links = read_quad(node, 1);  // from BvhNode::first_child on
    if (has_pending(walk.nodes)) walk_stack[walk.depth++] = walk.nodes;
    const uint hits = intersect_boxes(walk.local, walk.ray.span.y, node) & links.w >> walk.ray.meets * 8;
    const uint pending = in_ray_order(hits * 0x010101 & links.z);
    walk.nodes = SlotGroup(links.x, (pending & 0xff0000) | links.z >> 16);
    walk.leaves = SlotGroup(links.y, pending << 16 | (links.z & 0xffff));
}

// It is neither terrain, nor scatter, nor cut out of an opaque surface.
bool is_solid_prop(BvhInstance leaf) {
    return !is_scattered(leaf.instance) && master_in(leaf.flags) != terrain_master &&
           (leaf.flags & (instance_masked | instance_translucent)) != instance_masked;
}

void enter_instance() {
    walk.instance_leaf = walk.leaves.x + take_nearest(walk.leaves) * instance_units;
    const uint64_t address = in_tree(walk.world_root, walk.instance_leaf);
    BvhInstance leaf = instance_at(walk.instance_leaf);
    for (uint row = 0; row < 3; ++row) leaf.rows[row] = uintBitsToFloat(read_quad(address, row));
    const uvec4 place = read_quad(address, 3);
    leaf.position_low = vector_in(place);
    leaf.flags = place.w;
    const uint wanted = instance_present | (walk.ray.meets == meets_translucent ? instance_translucent : 0);
    if ((leaf.flags & (wanted | (stops_at_blocker ? instance_shadowless : 0))) != wanted) return;
    if (has_flag(ray_features, rays_skip_shadowless) && has_flag(leaf.flags, instance_shadowless)) return;
    if (has_flag(ray_features, rays_skip_foliage) && has_flag(leaf.flags, instance_masked) &&
        is_scattered(leaf.instance))
        return;
    if (has_flag(ray_features, rays_check_maps) && walk.meets_only_props && !is_solid_prop(leaf)) return;
    if (walk.ray.meets == meets_casters && has_flag(leaf.flags, instance_unlighting)) return;
    if (casts_as_maps && has_flag(leaf.flags, instance_clear)) return;
    if (walk.ray.meets == meets_opaque && has_flag(leaf.flags, instance_translucent)) return;
    // If the ray is to come back, it finds the leaves on top of the stack.
    if (has_pending(walk.nodes)) walk_stack[walk.depth++] = walk.nodes;
    if (has_pending(walk.leaves) || walk.depth > 0) walk_stack[walk.depth++] = walk.leaves;
    walk.instance_depth = walk.depth;
    walk.instance_flags = leaf.flags;
    walk.root = leaf.root;
    const mat3 rows = mat3(leaf.rows[0].xyz, leaf.rows[1].xyz, leaf.rows[2].xyz);
    const vec3 origin = origin_from(walk.ray, vec3(leaf.rows[0].w, leaf.rows[1].w, leaf.rows[2].w), leaf.position_low);
    vec3 slack = vec3(0);
    if (any_graph_offset && has_flag(leaf.flags, instance_displaced)) {
        const float reach = p.rays.scene.materials.at[leaf.material].reach * 1.001;
        slack = reach * vec3(length(rows[0]), length(rows[1]), length(rows[2]));
    }
    walk.local = local_ray(origin * rows, walk.ray.direction * rows, slack);
    aim_at_root();
}

void enter_tree(RayWorld world) {
    walk.world_root = walk.root = world.root;
    walk.world_origin = origin_from(walk.ray, world.anchor_high, world.anchor_low);
    walk.local = local_ray(walk.world_origin, walk.ray.direction, vec3(0));
    walk.instance_depth = in_world_tree;
    aim_at_root();
    if (world.has_one_leaf != 0 || world.root == 0) walk.nodes = SlotGroup(0);
}

RayWorld world_of(uint view, bool is_second) {
    return p.rays.worlds.at[walks_two_trees ? 2 * view + uint(is_second) : view];
}

// With `skips_world`, it meets only its replica. With `only_props`, it meets no terrain, scatter or cut-out.
void begin_walk(Ray ray, bool skips_world, bool only_props) {
    const RayWorld world = world_of(ray.view, skips_world);
    walk.ray = ray;
    walk.depth = 0;
    walk.hit_leaf = no_instance;
    walk.crossed_translucent = false;
    walk.absorbance = uvec3(0);
    walk.meets_only_props = only_props;
    walk.is_in_last_tree = skips_world || (only_props && has_flag(ray_features, rays_find_props_in_first_tree));
    enter_tree(world);
    if (world.has_one_leaf != 0) {
        aim_at_leaf(node_units);
        enter_instance();
    }
}

void leave_instance() {
    walk.leaves = walk_stack[--walk.depth];
    walk.instance_depth = in_world_tree;
    walk.root = walk.world_root;
    walk.local = local_ray(walk.world_origin, walk.ray.direction, vec3(0));
}

uint instance_of(uint leaf, uint part) {
    if (walks_two_trees && leaf == in_earlier_tree) return part;
    Words parts = Words(instance_at(leaf).parts);
    return uint64_t(parts) != 0 ? parts.at[part] : instance_at(leaf).instance;
}

// As the rasterizer settles equal depths.
bool wins_tie(uint reference, uint part) {
    if (walk.hit_leaf == no_instance) return true;
    if (walk.hit_leaf == walk.instance_leaf && walk.hit_part == part) return reference > walk.hit_reference;
    return outranks(p.rays.scene, instance_of(walk.instance_leaf, part), instance_of(walk.hit_leaf, walk.hit_part));
}

void test_triangle() {
    const uint64_t leaf = in_tree(walk.root, walk.leaves.x + take_nearest(walk.leaves) * triangle_units);
    const uvec4 a = read_quad(leaf, 0);
    const uvec4 b = read_quad(leaf, 1);
    const uvec4 c = read_quad(leaf, 2);
    const uint reference = a.w;
    mat3 corners = mat3(vector_in(a), vector_in(b), vector_in(c));
    if (any_graph_offset && has_flag(walk.instance_flags, instance_displaced)) {
        corners = displaced_corners(fetch_referenced(p.rays.scene, p.rays.views.at[walk.ray.view],
                                                     instance_at(walk.instance_leaf).instance, reference));
    }
    float distance;
    vec3 weights;
    if (!intersect_triangle(walk.local, corners, distance, weights)) return;
    if (!(distance > walk.ray.span.x && distance <= walk.ray.span.y)) return;
    if (stops_at_blocker && has_flag(walk.instance_flags, instance_translucent)) {
        walk.crossed_translucent = true;
        if (tints_rays) {
            const vec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
            walk.absorbance += absorbance_at(instance_at(walk.instance_leaf), walk.ray.view, reference, weights,
                                             walk.ray.direction, face);
        }
        return;
    }
    if (!stops_at_blocker && distance == walk.ray.span.y && !wins_tie(reference, b.w)) return;
    if (any_masks && has_flag(walk.instance_flags, instance_masked) &&
        !passes_alpha_test(instance_at(walk.instance_leaf), walk.ray.view, reference, weights, walk.ray.direction)) {
        return;
    }
    walk.ray.span.y = distance;
    walk.hit_leaf = walk.instance_leaf;
    walk.hit_part = b.w;
    walk.hit_reference = reference;
}

bool has_more_in_tree() {
    return has_pending(walk.leaves | walk.nodes) || walk.depth > 0;
}

bool walk_goes_on() {
    return (has_more_in_tree() || (walks_two_trees && !walk.is_in_last_tree)) &&
           (!stops_at_blocker || walk.hit_leaf == no_instance);
}

void enter_second_tree() {
    if (!stops_at_blocker && walk.hit_leaf != no_instance) {
        walk.hit_part = instance_of(walk.hit_leaf, walk.hit_part);
        walk.hit_leaf = in_earlier_tree;
    }
    walk.is_in_last_tree = true;
    enter_tree(world_of(walk.ray.view, true));
}

// Visits a node, a leaf, or one of each.
void advance_walk() {
    if (walks_two_trees && !has_more_in_tree()) enter_second_tree();
    if (!has_pending(walk.leaves | walk.nodes) && walk.depth == walk.instance_depth) leave_instance();
    if (!has_pending(walk.leaves)) {
        if (!has_pending(walk.nodes)) walk.nodes = walk_stack[--walk.depth];
        visit_node();
    }
    if (has_pending(walk.leaves)) {
        if (walk.instance_depth == in_world_tree) {
            enter_instance();
        } else {
            test_triangle();
        }
    }
}

TracedHit hit_of_walk() {
    const bool found = walk.hit_leaf != no_instance;
    return TracedHit(walk.ray.span.y, found ? instance_of(walk.hit_leaf, walk.hit_part) : no_instance,
                     walk.hit_reference, 0);
}

TracedHit trace(Ray ray) {
    begin_walk(ray, false, false);
    while (walk_goes_on()) advance_walk();
    return hit_of_walk();
}

#endif
