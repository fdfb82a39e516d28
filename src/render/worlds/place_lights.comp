// Writes the lights of every replica, with a thread for each, and one more for its environment.
#version 460

#include "render/light/light_extent.glsl"
#include "render/worlds/moment.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
layout(push_constant, scalar) uniform Push {
    PlaceLightsParameters p;
};

// If no light differs, all replicas have those of the first.
uint first_light_of(uint replica) {
    return p.light_count > p.shared_count ? replica * p.light_count : 0;
}

void place_environment(uint replica) {
    const float full_turn = 6.2831853;
    const EnvironmentState state = p.environments.at[replica];
    WorldLighting world = p.choices.at[min(state.choice, p.choice_count - 1)];
    world.scale *= state.intensity;
    world.turn = fract(state.rotation_radians / full_turn);
    world.first_light = first_light_of(replica);
    world.light_count = p.light_count;
    p.worlds.at[replica] = world;
}

PunctualLight environment_sun(uint replica) {
    const EnvironmentState state = p.environments.at[replica];
    PunctualLight sun = p.suns.at[min(state.choice, p.choice_count - 1)];
    const vec2 turn = vec2(cos(state.rotation_radians), sin(state.rotation_radians));
    sun.backward.xz = mat2(turn.x, -turn.y, turn.y, turn.x) * sun.backward.xz;
    sun.backward = from_panorama_axes(p.choices.at[0].is_z_up != 0, sun.backward);
    sun.intensity *= state.intensity;
    return sun;
}

uvec3 placed_extent(PunctualLight light, mat3 linear) {
    const mat2x3 own = unpack_extent(light.extent);
    if ((light.flags & light_rectangle) != 0) return pack_extent(rotation_within(linear) * own);
    const vec3 center = linear * (own[0] + own[1]) / 2;
    const vec3 reach = mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * (own[1] - own[0]) / 2;
    return pack_extent(mat2x3(center - reach, center + reach));
}

PunctualLight placed_light(LightRecord record, uint replica, uint own_index) {
    const Placement own = placement_of(record.node_from_light);
    const Placement placement = placement_at(p.nodes, record.node, replica, own, own, p.nodes.interval.y);
    PunctualLight light = record.row;
    light.position_high = placement.high;
    light.position_low = placement.low;
    light.backward = rotation_within(placement.linear)[2];
    light.extent = placed_extent(light, placement.linear);
    if (record.follows_state != 0) {
        const NodeState state = p.nodes.states.at[state_index(p.nodes, record.node, replica)];
        light.intensity = state.light_color * state.light_intensity;
        light.inverse_range = state.light_range > 0 ? 1 / state.light_range : 0;
    }
    if (!placement.is_shown) light.intensity = vec3(0);
    p.turns.at[replica * (p.light_count - p.shared_count) + own_index] = placement.linear;
    return light;
}

void main() {
    const uint index = gl_GlobalInvocationID.x;
    const uint replica = gl_GlobalInvocationID.y;
    if (replica >= p.nodes.replica_count) return;
    if (index == p.light_count) place_environment(replica);
    if (index >= p.light_count || (replica > 0 && first_light_of(replica) == 0)) return;
    const LightRecord record = p.records.at[index];
    PunctualLight light = record.row;
    if (record.node != no_parent) light = placed_light(record, replica, index - p.shared_count);
    if (index >= p.shared_count && (light.flags & light_of_environment) != 0) light = environment_sun(replica);
    p.lights.at[first_light_of(replica) + index] = light;
}
