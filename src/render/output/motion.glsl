// How far what a pixel shows has moved on screen since the frame before, in pixels right and down.
#ifndef ORIEL_RENDER_MOTION_GLSL
#define ORIEL_RENDER_MOTION_GLSL

#include "render/visibility/triangle.glsl"

// Of a point's present distance. One that was behind the eye counts as this near, which puts it far off screen.
const float least_previous_distance = 1e-6;

// Both ends take the same operations, so that what has not moved gives exactly 0. The third number is the depth that
// the point had.
vec3 screen_motion(vec4 previous_clip, vec4 clip) {
    precise vec3 from = previous_clip.xyz / max(previous_clip.w, clip.w * least_previous_distance);
    precise vec2 to = clip.xy / clip.w;
    precise vec2 motion = to - from.xy;
    return vec3(previous_clip == clip ? vec2(0) : motion, from.z);
}

vec4 project_between(Projection rows, InstanceInView placement, mat3 corners, mat3 offsets, vec3 weights) {
    precise vec4 clip = project(rows, displace(placement, corners[0], offsets[0])) * weights.x +
                        project(rows, displace(placement, corners[1], offsets[1])) * weights.y +
                        project(rows, displace(placement, corners[2], offsets[2])) * weights.z;
    return clip;
}

// Where a point of a triangle was in clip space. `previous_camera` takes this frame's world positions. `previous` may
// be null.
vec4 previous_clip_of(SceneTables scene, PreviousTransforms previous, uint step, ViewRow view,
                      Projection previous_camera, float previous_time, uint instance, Triangle triangle, vec3 weights) {
    InstanceInView before = triangle.placement;
    if (is_scattered(instance)) {
        before = place_scattered(scene, view, instance, previous_time);
    } else if (uint64_t(previous) != 0 && previous.at[instance].step == step) {
        before.rows = relative_rows(view, previous.at[instance].rows, previous.at[instance].position_low);
        const vec4 rows[3] = previous.at[instance].rows;
        before.graph.origin = vec3(rows[0].w, rows[1].w, rows[2].w);
    }
    mat3 corners_before = triangle.object;
    if (is_posed(before.flags) && scene.meshes.at[before.mesh].pose.moved_in_step == step) {
        before.posed = posed_address(scene, scene.meshes.at[before.mesh].pose.previous_word);
        for (int i = 0; i < 3; ++i) corners_before[i] = object_position(triangle.cluster, before, triangle.corners[i]);
    }
    mat3 offsets_before;
    for (int i = 0; i < 3; ++i) {
        offsets_before[i] =
            vertex_offset(triangle.cluster, before, view, triangle.corners[i], corners_before[i], previous_time);
    }
    return project_between(previous_camera, before, corners_before, offsets_before, weights);
}

vec3 surface_motion(SceneTables scene, PreviousTransforms previous, uint step, ViewRow view, Projection previous_camera,
                    float previous_time, VisibleCluster visible, uint number, ivec2 pixel) {
    Triangle triangle = fetch_triangle(scene, view, visible, number);
    const vec3 weights = along_whole_line(weights_at(triangle.clip, view, pixel), triangle.kept).at;
    return screen_motion(
        previous_clip_of(scene, previous, step, view, previous_camera, previous_time, visible.instance, triangle,
                         weights),
        project_between(view.clip_from_world, triangle.placement, triangle.object, triangle.offsets, weights));
}

// The background is infinitely far: only turning and zooming move it. An orthographic view sees one point of it.
vec2 background_motion(ViewRow view, Projection previous_camera, ivec2 pixel) {
    if (view.orthographic != 0 || previous_camera.w.xyz == vec3(0)) return vec2(0);
    const vec3 direction = plane_point(view, pixel);
    precise vec4 previous_clip = project_direction(previous_camera, direction);
    precise vec4 clip = project_direction(view.clip_from_world, direction);
    return screen_motion(previous_clip, clip).xy;
}

// Whether a pixel's depth alone tells its motion: its instance stands as it did, or only the wind has sheared it. If
// so, `from` becomes where the point at `position` was.
bool follows_from_depth(SceneTables scene, PreviousTransforms previous, uint step, ViewRow view, float previous_time,
                        uint instance, vec3 position, out vec3 from) {
    from = position;
    if (is_scattered(instance)) {
        const Scattered scattered = fetch_scattered(scene, view, instance);
        from.xz +=
            (lean_at(scattered, previous_time) - lean_at(scattered, view.time)) * (position.y - scattered.from_eye.y);
        return !has_flag(scattered.part.flags, instance_displaced);
    }
    if (uint64_t(previous) != 0 && previous.at[instance].step == step) return false;
    return !has_flag(scene.instances.at[instance].flags, instance_posed | instance_displaced);
}

#endif
