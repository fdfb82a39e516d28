// Writes the box of each instance of some worlds, and its leaf in the world's tree.
#version 460
#include "render/ray/bvh_job.glsl"

// Of a box's size and its distance from the anchor: room for the rounding here, and in a ray's way into the mesh.
const float rounding = 2e-6;

// The children of the mesh's root fit a turned instance more closely than the root itself does.
InstanceBox box_around(InstanceInView placement, uint64_t root, float reach) {
    const mat3 linear = linear_part(placement);
    const mat3 sizes = mat3(abs(linear[0]), abs(linear[1]), abs(linear[2]));
    InstanceBox box = InstanceBox(vec3(3e38), 0, vec3(-3e38), 0);
    for (uint slots = used_slots(MutableBvhNodes(root).at[0].slots); slots != 0; slots &= slots - 1) {
        const mat2x3 corners = child_box(root, findLSB(slots));
        const vec3 middle = (corners[0] + corners[1]) / 2;
        const vec3 center = place(placement, middle);
        vec3 half_size = sizes * (corners[1] - middle) + reach;
        half_size += rounding * largest_of(half_size + sizes * abs(middle) + abs(center));
        box.low = min(box.low, center - half_size);
        box.high = max(box.high, center + half_size);
    }
    return box;
}

uint contents_of(InstanceInView placement) {
    const bool emits =
        has_flag(p.scene.materials.at[placement.material].flags, material_emits) ||
        (has_flag(placement.flags, instance_tinted) && fetch_tint(p.scene, placement.instance).emission != vec3(0));
    return (emits || !has_flag(placement.flags, instance_shadowless) ? meets_casters : 0) |
           (has_flag(placement.flags, instance_translucent) ? meets_translucent : 0);
}

// As a high and a low part.
mat2x3 position_of(ViewRow view, InstanceInView placement) {
    if (is_scattered(placement.instance)) return mat2x3(view.origin_high, view.origin_low + place(placement, vec3(0)));
    const Instance instance = p.scene.instances.at[placement.instance];
    return mat2x3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w, instance.position_low);
}

bool has_gone(BvhInstanceSource source) {
    if (source.world == no_world) return false;
    if (!is_scattered(source.instance)) {
        const Instance instance = p.scene.instances.at[source.instance];
        return !has_flag(instance.flags, instance_present) || instance.mesh != source.mesh ||
               p.scene.cells.at[source.instance / cell_capacity].world != source.world;
    }
    const ScatterCell cell = p.scene.scatter.at[scatter_row(source.instance)];
    return source.instance % cell_capacity >= cell.count || cell.world != source.world ||
           GenusParts(cell.part).at[0].mesh != source.mesh;
}

// No ray meets it. In a tree its box is inside out, which widens no node.
void leave_out(BvhJob job, uint leaf) {
    const float reach = job.leaves != 0 ? 1e30 : 0;
    p.boxes.at[job.first_box + leaf] = InstanceBox(vec3(reach), 0, vec3(-reach), 0);
    if (job.leaves != 0) MutableBvhInstances(job.leaves).at[leaf].flags = 0;
}

void main() {
    BvhJob job;
    uint leaf;
    if (!find_job(job, leaf)) return;
    const BvhInstanceSource source = BvhInstanceSources(job.sources).at[leaf];
    if (has_gone(source)) {
        leave_out(job, leaf);
        return;
    }
    const ViewRow view = p.views.at[job.view];
    const InstanceInView placement = fetch_instance(p.scene, view, source.instance);
    uint flags = placement.flags & ~(source.is_displaced != 0 ? instance_displaced : 0);
    const float reach = has_flag(flags, instance_displaced) ? p.scene.materials.at[placement.material].reach : 0;
    InstanceBox box = InstanceBox(vec3(3e38), 0, vec3(-3e38), 0);
    if (source.root != 0) box = box_around(placement, source.root, reach);
    box.contents = contents_of(placement);
    flags = (flags & ~instance_unlighting) | (has_flag(box.contents, meets_casters) ? 0 : instance_unlighting);
    const mat3 inverse = transpose(object_from_world(placement));
    const bool is_finite = all(lessThan(abs(box.low) + abs(box.high), vec3(1e30)));
    if (inverse == mat3(0) || !is_finite) {
        const vec3 point = is_finite ? box.low : vec3(0);
        box = InstanceBox(point, 0, point, 0);
        flags = 0;
    }
    p.boxes.at[job.first_box + leaf] = box;
    if (job.leaves == 0) return;
    const mat2x3 position = position_of(view, placement);
    MutableBvhInstances(job.leaves).at[leaf] = BvhInstance(
        vec4[3](vec4(inverse[0], position[0].x), vec4(inverse[1], position[0].y), vec4(inverse[2], position[0].z)),
        position[1], flags, source.root, source.instance, placement.material, p.scene.meshes.at[placement.mesh].root,
        source.parts);
}
