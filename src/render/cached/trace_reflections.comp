// Finds the opaque surface that each reflected ray meets, and asks for the probes there.
#version 460
#include "render/cached/request.glsl"

const bool stops_at_blocker = false;

#include "render/ray/traverse.glsl"
// These use what the walk declares.
#include "render/cached/passage.glsl"
#include "render/cached/reflected_point.glsl"

void main() {
    if (thread_index() >= queue_length(p.reflections)) return;
    ReflectionRay ray = ReflectionRays(p.reflections.items).at[thread_index()];
    const uint view_index = ray.flags & reflection_view_mask;
    const TracedHit hit =
        trace(ray_in_view(view_index, ray.origin, ray.direction, vec2(0, unlimited_distance), meets_opaque));
    p.hits.at[thread_index()] = hit;
    if (hit.instance == no_instance) return;
    const ViewRow view = p.rays.views.at[view_index];
    const float usual = usual_spacing(p.cache.views.at[view_index], view, ray, hit.distance);
    const vec3 point = ray.origin + ray.direction * hit.distance;
    ray.probe_spacing = usual;
    [[dont_unroll]] for (uint axis = 0; axis < passage_axes; ++axis) {
        ray.probe_spacing =
            min(ray.probe_spacing, spacing_within_walls(view_index, point, ray.direction, hit.distance, usual, axis));
    }
    ReflectionRays(p.reflections.items).at[thread_index()].probe_spacing = ray.probe_spacing;
    request_probes(
        view_index, view,
        reflected_point(ray, hit.distance, fetch_referenced(p.rays.scene, view, hit.instance, hit.reference)));
}
