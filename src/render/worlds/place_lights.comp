// Writes the lights of every replica, with a thread for each, and one more for its environment.
#version 460

#include "render/worlds/node.glsl"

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

PunctualLight placed_light(LightRecord record, uint replica, uint own_index) {
    const Placement placement =
        in_world(p.nodes, p.nodes.states, record.node, replica, placement_of(record.node_from_light));
    PunctualLight light = record.row;
    light.position_high = placement.high;
    light.position_low = placement.low;
    light.backward = rotation_within(placement.linear)[2];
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
    p.lights.at[first_light_of(replica) + index] = light;
}
