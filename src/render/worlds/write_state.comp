// Copies one property from a caller's array into the state of the replicas, with a thread for each item of each row.
#version 460

#include "gpu/parameters.glsl"
#include "render/worlds/node.glsl"
#include "render/worlds/numbers.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
LARGE_PARAMETERS(WriteStateParameters);

SHARED_MUTABLE_POINTER(LocalPoses, LocalPose, 4)

vec2 split_at(uint first, uint second) {
    return read_split(p.values, p.values_layout, uvec4(gl_GlobalInvocationID.yx, first, second));
}

float number_at(uint first, uint second) {
    return split_at(first, second).x;
}

mat3 invalid_turn() {
    return mat3(uintBitsToFloat(not_a_number));
}

mat3 turn_of_quaternion(uint first, bool is_wxyz) {
    const vec4 given =
        vec4(number_at(first, 0), number_at(first + 1, 0), number_at(first + 2, 0), number_at(first + 3, 0));
    return is_within(dot(given, given), vec2(1e-30, 1e30)) ? rotation_of(is_wxyz ? given.yzwx : given) : invalid_turn();
}

mat3 turn_of_matrix() {
    mat3 turn;
    for (uint entry = 0; entry < 9; ++entry) turn[entry % 3][entry / 3] = number_at(entry / 3, entry % 3);
    if (p.write.kind == write_rotation_matrix) return turn;
    // Any other last row means that the matrix is transposed, or no pose at all.
    const vec4 last_row = vec4(number_at(3, 0), number_at(3, 1), number_at(3, 2), number_at(3, 3));
    return is_within(distance(last_row, vec4(0, 0, 0, 1)), p.write.range) ? turn : invalid_turn();
}

// It keeps X level, as `look_at` does.
mat3 turn_of_direction(vec3 up) {
    const vec3 forward = vec3(number_at(0, 0), number_at(1, 0), number_at(2, 0));
    if (!is_within(dot(forward, forward), vec2(1e-30, 1e30))) return invalid_turn();
    const vec3 back = -normalize(forward);
    const vec3 level = cross(up, back);
    const vec3 right = dot(level, level) > 1e-18 ? normalize(level) : vec3(1, 0, 0);
    return mat3(right, cross(back, right), back);
}

mat3 given_turn(uint kind) {
    if (kind == write_matrix || kind == write_rotation_matrix) return turn_of_matrix();
    if (kind >= write_direction_y_up)
        return turn_of_direction(kind == write_direction_z_up ? vec3(0, 0, 1) : vec3(0, 1, 0));
    return turn_of_quaternion(kind < write_rotation_xyzw ? 3 : 0, kind == write_wxyz || kind == write_rotation_wxyz);
}

void write_pose(LocalPoses target) {
    const uint kind = p.write.kind;
    for (uint axis = 0; kind < write_rotation_xyzw && axis < 3; ++axis) {
        const vec2 position = split_at(axis, kind == write_matrix ? 3 : 0);
        target.at[0].position_high[axis] = position.x;
        target.at[0].position_low[axis] = position.y;
    }
    if (kind == write_position) return;
    const mat3 turn = given_turn(kind);
    target.at[0].turn = p.write.is_opencv != 0 ? mat3(turn[0], -turn[1], -turn[2]) : turn;
}

// Gives a link its pose in its parent link's space. The chain of those is followed where instances are placed.
void write_link(LocalPoses target) {
    const float pi = 3.14159265;
    const LinkDrive drive = p.drives.at[gl_GlobalInvocationID.x];
    const uvec4 place = uvec4(gl_GlobalInvocationID.y, drive.robot, drive.column, 0);
    const float amount = read_split(p.values, p.values_layout, place).x * drive.ratio;
    LocalPose pose = LocalPose(drive.rest_position, vec3(0), drive.rest_turn);
    if (!is_within(amount, p.write.range)) {
        pose.turn = invalid_turn();
    } else if (drive.slides != 0) {
        pose.position_high += drive.rest_turn * drive.axis * amount;
    } else {
        // Vulkan bounds the error of a sine only between -pi and pi, and a wheel turns much further.
        const float half_angle = (amount - 2 * pi * round(amount / (2 * pi))) / 2;
        pose.turn *= rotation_of(vec4(drive.axis * sin(half_angle), cos(half_angle)));
    }
    target.at[0] = pose;
}

// These return false if they refuse a value.

bool write_channels(MutableWords target) {
    // A scale that is not finite is kept, and hides its entity.
    const bool has_range = p.write.range.x <= p.write.range.y;
    for (uint channel = 0; has_range && channel < p.write.channels; ++channel) {
        if (!is_within(number_at(channel, 0), p.write.range)) return false;
    }
    for (uint channel = 0; channel < p.write.channels; ++channel) {
        target.at[channel] = floatBitsToUint(number_at(channel, 0) * p.write.factor);
    }
    return true;
}

bool write_index(MutableWords target) {
    const float index = number_at(0, 0);
    if (!is_within(index, p.write.range)) return false;
    target.at[0] = index < 0 ? no_choice : p.write.first_choice + uint(index);
    return true;
}

bool write_camera_matrix(MutableWords target) {
    const vec4 entries = vec4(number_at(0, 0), number_at(1, 1), number_at(0, 2) + 0.5, number_at(1, 2) + 0.5);
    const vec4 rest = vec4(number_at(0, 1), number_at(1, 0), number_at(2, 0), number_at(2, 1));
    const bool has_form = rest == vec4(0) && number_at(2, 2) == 1 && is_within(entries.x, p.write.range) &&
                          is_within(entries.y, p.write.range) &&
                          is_within(length(entries.zw), vec2(0, p.write.range.y));
    for (uint entry = 0; has_form && entry < 4; ++entry) target.at[entry] = floatBitsToUint(entries[entry]);
    return has_form;
}

bool write_value(uint64_t address) {
    MutableWords target = MutableWords(address);
    if (p.write.kind == write_numbers) return write_channels(target);
    if (p.write.kind == write_choice) return write_index(target);
    if (p.write.kind == write_intrinsics) return write_camera_matrix(target);
    if (p.write.kind == write_flag) {
        target.at[0] = uint(number_at(0, 0) != 0);
    } else if (p.write.kind == write_words) {
        const uint first = gl_GlobalInvocationID.x * p.write.channels;
        for (uint word = 0; word < p.write.channels; ++word) target.at[word] = p.values.at[first + word];
    } else if (p.write.kind == write_joints) {
        write_link(LocalPoses(address));
    } else {
        write_pose(LocalPoses(address));
    }
    return true;
}

void main() {
    const uint item = gl_GlobalInvocationID.x;
    const uint row = gl_GlobalInvocationID.y;
    if (item >= p.item_count || row >= p.row_count) return;

    float replica = row;
    if (p.row_choice != rows_are_replicas) {
        const float entry = read_split(p.rows, p.rows_layout, uvec4(row, 0, 0, 0)).x;
        if (p.row_choice == rows_by_mask && entry == 0) return;
        if (p.row_choice == rows_by_index) replica = entry;
    }
    const uint64_t index = uint64_t(p.items.at[item]) * p.replica_count + uint(max(replica, 0));
    if (replica < 0 || replica >= p.replica_count ||
        !write_value(p.state + (index * p.state_words + p.write.first_word) * 4)) {
        atomicAdd(p.counts.at[0].refused_values, 1);
    }
}
