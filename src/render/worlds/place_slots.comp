// Makes the instances of every replica from their prototypes and the state of their nodes, with a thread for each.
#version 460

#include "gpu/parameters.glsl"
#include "render/worlds/moment.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
LARGE_PARAMETERS(PlaceSlotsParameters);

const ReplicaBox no_box = ReplicaBox(vec3(3e38), 0, vec3(-3e38), no_choice, 0);

vec4[3] rows_of(Placement placement) {
    const mat3 rows = transpose(placement.linear);
    return vec4[3](vec4(rows[0], placement.high.x), vec4(rows[1], placement.high.y), vec4(rows[2], placement.high.z));
}

// As make_instance_transform in proxy/instance_transform.h.
void move_to(inout Instance instance, Placement placement) {
    const mat3 gram = transpose(placement.linear) * placement.linear;
    const vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
    instance.rows = rows_of(placement);
    instance.position_low = placement.low;
    instance.scale = sqrt(max(max(sums.x, sums.y), sums.z));
    const vec3 lengths = sqrt(vec3(gram[0][0], gram[1][1], gram[2][2]));
    if (determinant(placement.linear) < -1e-6 * lengths.x * lengths.y * lengths.z) instance.flags |= instance_mirrored;
}

// The prototype of a part, as an instance of this node.
Instance instance_of(NodeRecord node, ShapeRecord shape, PartRecord part, bool is_chosen) {
    Instance instance = p.instances.at[part.prototype];
    if (is_chosen) instance.object_id = node.object_id;
    if (shape.takes_material != 0) {
        const uint own = p.parts.at[p.shapes.at[node.shape].first_part].prototype;
        instance.material = p.instances.at[own].material;
        instance.flags = (instance.flags & ~instance_kind_flags) | (p.instances.at[own].flags & instance_kind_flags);
    }
    instance.flags &= ~(instance_present | instance_mirrored | instance_shadowless | instance_tinted);
    instance.flags |= instance_present | (node.casts_shadows != 0 ? 0 : instance_shadowless);
    return instance;
}

MaterialRecord with_factors(MaterialRecord material, NodeState state) {
    if (state.base_color.r >= 0) material.base_color.rgb = state.base_color;
    if (state.roughness >= 0) material.roughness = state.roughness;
    if (state.metallic >= 0) material.metallic = state.metallic;
    material.base_color.a *= state.tint.a;
    if (state.texture_choice == no_choice) return material;
    // It is sampled as the texture that it replaces, if there is one.
    const TextureRecord chosen = p.textures.at[state.texture_choice];
    if (material.base_color_texture.image == no_texture) material.base_color_texture = chosen;
    material.base_color_texture.image = chosen.image;
    return material;
}

bool needs_tint(InstanceTint own, uint flags) {
    const InstanceTraits traits = own.traits;
    return own.tint != vec3(1) || own.emission != vec3(0) || own.data != vec4(0) || traits.rank_offset != 0 ||
           traits.visibility_layers != first_visibility_layer ||
           (has_bits(flags, instance_translucent) && (traits.is_classed != 0 || traits.shape_size != 1));
}

ReplicaBox box_of(Instance instance, Placement placement, vec3 emission, uint64_t root) {
    const mat3 linear = placement.linear;
    const vec3 origin = (placement.high - p.anchor_high) + (placement.low - p.anchor_low);
    const vec3 center = origin + linear * p.meshes.at[instance.mesh].box_center;
    const vec3 reach = mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * p.meshes.at[instance.mesh].box_half_size +
                       p.shared_materials.at[instance.material].reach;
    const bool emits = has_bits(p.shared_materials.at[instance.material].flags, material_emits) || emission != vec3(0);
    return ReplicaBox(center - reach, 0, center + reach, emits && root != 0 ? instance.mesh : no_choice, root);
}

ObjectFrame object_frame_of(Placement part, Placement owner) {
    const mat3 owner_from_world = transpose(rotation_within(owner.linear));
    precise vec3 offset = (part.high - owner.high) + (part.low - owner.low);
    return ObjectFrame(owner_from_world * part.linear, owner_from_world * offset, 0);
}

void main() {
    const uint replica = gl_GlobalInvocationID.y;
    if (gl_GlobalInvocationID.x >= p.slot_count || replica >= p.nodes.replica_count) return;
    const uint own = replica * p.slot_count + gl_GlobalInvocationID.x;
    const uint index = p.first_instance + own;

    const SlotRecord slot = p.slots.at[gl_GlobalInvocationID.x];
    const NodeRecord node = p.nodes.records.at[slot.node];
    const NodeState state = p.nodes.states.at[state_index(p.nodes, slot.node, replica)];
    const bool is_chosen = state.shape_choice != no_choice;
    const ShapeRecord shape = p.shapes.at[is_chosen ? state.shape_choice : node.shape];
    const uint part_index = shape.first_part + min(slot.part, shape.part_count - 1);
    const PartRecord part = p.parts.at[part_index];
    const uint carrier = part.link != no_parent ? part.link : slot.node;
    const Placement earlier_local = placement_of(part.earlier_node_from_part);
    const Placement local = placement_of(part.node_from_part);
    const Placement placement = placement_at(p.nodes, carrier, replica, earlier_local, local, p.nodes.interval.y);

    Instance instance = instance_of(node, shape, part, is_chosen);
    move_to(instance, placement);
    const bool is_shown =
        placement.is_shown && slot.part < shape.part_count && part.is_drawn != 0 && instance.scale > 0;
    if (!is_shown) instance.flags &= ~instance_present;
    p.boxes.at[own] = is_shown ? box_of(instance, placement, state.emission, part.root) : no_box;

    InstanceTint tint = InstanceTint(state.tint.rgb, state.emission, state.data, node.traits);
    tint.traits.shape_size = shape.size;
    if (needs_tint(tint, instance.flags)) {
        instance.flags |= instance_tinted;
        p.tints.at[index] = tint;
    }
    if (uint64_t(p.materials) != 0) {
        p.materials.at[p.first_material + own] = with_factors(p.shared_materials.at[instance.material], state);
        instance.material = p.first_material + own;
    }
    p.instances.at[index] = instance;
    if (uint64_t(p.object_frames) != 0) {
        const uint owned = is_chosen ? p.shapes.at[node.shape].first_part : part_index;
        const Placement space = placement_of(p.parts.at[owned].owner_from_space);
        p.object_frames.at[own] = object_frame_of(
            placement, placement_at(p.nodes, p.parts.at[owned].owner, replica, space, space, p.nodes.interval.y));
    }
    if (uint64_t(p.previous) == 0) return;

    const Placement earlier = placement_at(p.nodes, carrier, replica, earlier_local, local, p.nodes.interval.x);
    p.previous.at[index] = PreviousTransform(rows_of(earlier), earlier.low, p.step);
}
