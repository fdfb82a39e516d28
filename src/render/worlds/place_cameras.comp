// Places the cameras of every replica in its world, and fits their clip planes.
#version 460

#include "gpu/parameters.glsl"
#include "render/worlds/node.glsl"

layout(local_size_x = 4, local_size_y = 16) in;
LARGE_PARAMETERS(PlaceCamerasParameters);

// A camera without a valid pose has its planes here, and so sees only the background.
const vec2 blind_planes = vec2(1e15, 2e15);

// As fit_clip_planes in scene/query/framing.h.
void fit_clip_planes(inout PlacedCamera camera, uint replica) {
    const vec3 eye = (camera.eye_high - p.anchor_high) + (camera.eye_low - p.anchor_low);
    const vec3 low = min(p.shared_low, p.bounds.at[replica].low);
    const vec3 high = max(p.shared_high, p.bounds.at[replica].high);
    const bool is_empty = low.x > high.x;
    const vec3 half_size = is_empty ? vec3(1) : (high - low) / 2;
    const float ahead = is_empty ? 0 : -dot((low + high) / 2 - eye, camera.world_from_view[2]);
    const float reach = dot(half_size, abs(camera.world_from_view[2]));

    const float radius = length(half_size);
    const float closest = radius > 0 ? min(radius * 1e-4, 0.001) : 0.001;
    const float far = camera.far > 0 ? camera.far : 3e38;
    if (camera.near == 0) camera.near = min(max((ahead - reach) / 2, closest), far / 2);
    if (camera.orthographic != 0) camera.far = min(far, max(ahead + reach, camera.near) * 1.5);
}

// Returns false if its pose, or that of its mount, is invalid. A mount that is merely hidden still carries it.
bool place(CameraRecord record, CameraState state, NodeStates nodes, uint replica, out PlacedCamera camera) {
    const LocalPose pose = state.pose;
    const Placement placement = placed_in_world(p.nodes, nodes, record.parent, replica,
                                                Placement(pose.turn, pose.position_high, pose.position_low, true));
    const bool is_valid = is_in_reach(placement.linear, placement.high);
    camera = PlacedCamera(is_valid ? rotation_within(placement.linear) : mat3(1), is_valid ? placement.high : vec3(0),
                          is_valid ? placement.low : vec3(0), state.focal_lengths, state.principal_point,
                          is_valid ? record.near : blind_planes.x, is_valid ? record.far : blind_planes.y,
                          record.orthographic);
    return is_valid;
}

void main() {
    const uint index = gl_GlobalInvocationID.x;
    const uint replica = gl_GlobalInvocationID.y;
    if (index >= p.camera_count || replica >= p.nodes.replica_count) return;
    const CameraRecord record = p.records.at[index];
    const uint row = index * p.nodes.replica_count + replica;
    const CameraState state = p.states.at[row];
    if (!is_in_reach(state.pose.turn, state.pose.position_high)) atomicAdd(p.counts.at[0].invalid_poses, 1);

    PlacedCamera camera;
    const bool is_valid = place(record, state, p.nodes.states, replica, camera);
    if (is_valid) fit_clip_planes(camera, replica);
    const uint moments = uint64_t(p.earlier_states) != 0 ? 2 : 1;
    const uint first = (replica * p.camera_count + index) * moments;
    p.cameras.at[first] = camera;
    if (moments == 1) return;

    PlacedCamera earlier;
    if (!place(record, p.earlier_states.at[row], p.nodes.earlier_states, replica, earlier) || !is_valid)
        earlier = camera;
    earlier.near = camera.near;
    earlier.far = camera.far;
    p.cameras.at[first + 1] = earlier;
}
