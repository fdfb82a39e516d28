// Where the nodes of a replica stand between and beyond two steps, as `transform_at` in base/transforms.h has it.
#ifndef ORIEL_RENDER_WORLDS_MOMENT_GLSL
#define ORIEL_RENDER_WORLDS_MOMENT_GLSL

#include "render/worlds/node.glsl"

// A rotation about the same axis, by a multiple of the angle.
mat3 share_of_turn(mat3 turn, float share) {
    const vec3 sine = vec3(turn[1].z - turn[2].y, turn[2].x - turn[0].z, turn[0].y - turn[1].x) / 2;
    if (dot(sine, sine) < 1e-30) return mat3(1);
    const float half_angle = atan(length(sine), (turn[0].x + turn[1].y + turn[2].z - 1) / 2) * share / 2;
    return rotation_of(vec4(normalize(sine) * sin(half_angle), cos(half_angle)));
}

Placement between(Placement earlier, Placement present, float moment) {
    if (moment == 0) return Placement(earlier.linear, earlier.high, earlier.low, present.is_shown);
    mat3 linear = present.linear;
    if (earlier.linear != linear && sign(determinant(earlier.linear)) * sign(determinant(linear)) >= 0) {
        const mat3 turn = rotation_within(linear) * transpose(rotation_within(earlier.linear));
        linear = share_of_turn(turn, moment - 1) * (linear + (linear - turn * earlier.linear) * (moment - 1));
    }
    precise vec3 way = (present.high - earlier.high) + (present.low - earlier.low);
    vec3 low = present.low;
    const vec3 high = add_exactly(present.high, way * (moment - 1), low);
    return Placement(linear, high, low, present.is_shown);
}

// As `in_world`, for what stood at `earlier_local` in the step before. What was hidden then has not moved.
Placement placement_at(NodeAccess nodes, uint node, uint replica, Placement earlier_local, Placement local,
                       float moment) {
    const Placement present = in_world(nodes, nodes.states, node, replica, local);
    if (moment == 1) return present;
    const Placement earlier = in_world(nodes, nodes.earlier_states, node, replica, earlier_local);
    return earlier.is_shown ? between(earlier, present, moment) : present;
}

#endif
