// Completes the rows of views whose cameras only the device knows, as make_row in core/views.cpp does on the host.
#version 460

#include "render/worlds/worlds_data.h"

layout(local_size_x = 64) in;
layout(push_constant, scalar) uniform Push {
    AimViewsParameters p;
};

vec2 depth_terms_of(PlacedCamera camera) {
    if (camera.orthographic != 0) return vec2(camera.far, camera.far - camera.near);
    const float bias = camera.far > 0 ? camera.near / (camera.far - camera.near) : 0;
    return vec2(camera.near * (1 + bias), bias);
}

// Every operation is spelled out, so that a camera which has not moved gives the same bits at both moments.
Projection projection_of(PlacedCamera camera, ViewRow view) {
    precise vec3 origin = (view.origin_high - camera.eye_high) + (view.origin_low - camera.eye_low);
    const mat3 axes = camera.world_from_view;
    const vec4 right = vec4(axes[0], dot(axes[0], origin));
    const vec4 down = -vec4(axes[1], dot(axes[1], origin));
    const vec4 ahead = -vec4(axes[2], dot(axes[2], origin));
    const vec4 one = vec4(0, 0, 0, 1);
    const vec2 terms = depth_terms_of(camera);
    const bool is_flat = camera.orthographic != 0;
    const vec4 w = is_flat ? one : ahead;
    precise vec2 principal = (camera.principal_point - vec2(view.center)) - p.sample_offset;
    precise vec4 x = right * camera.focal_lengths.x + w * principal.x;
    precise vec4 y = down * camera.focal_lengths.y + w * principal.y;
    precise vec4 z = is_flat ? (one * terms.x - ahead) / terms.y : one * terms.x - ahead * terms.y;
    return Projection(x, y, z, w);
}

void main() {
    if (gl_GlobalInvocationID.x >= p.view_count) return;
    ViewRow view = p.source.at[gl_GlobalInvocationID.x];
    const uint index = (view.replica * p.camera_count + p.first_camera + view.place % p.group_size) * p.moments;
    const PlacedCamera camera = p.cameras.at[index];

    view.origin_high = camera.eye_high;
    view.origin_low = camera.eye_low;
    view.clip_from_world = projection_of(camera, view);
    view.earlier_clip_from_world = projection_of(p.cameras.at[index + p.is_for_motion], view);
    view.forward = -camera.world_from_view[2];
    view.orthographic = camera.orthographic;
    view.plane_right = camera.world_from_view[0] / camera.focal_lengths.x;
    view.plane_down = -camera.world_from_view[1] / camera.focal_lengths.y;
    const vec2 corner = 0.5 + p.sample_offset - camera.principal_point;
    view.plane_corner =
        view.plane_right * corner.x + view.plane_down * corner.y + (camera.orthographic != 0 ? vec3(0) : view.forward);
    view.near = camera.near;
    view.pixels_per_metre = max(camera.focal_lengths.x, camera.focal_lengths.y);
    view.depth_terms = depth_terms_of(camera);
    if (p.has_own_lighting != 0) view.lighting = view.replica;
    p.target.at[gl_GlobalInvocationID.x] = view;
}
