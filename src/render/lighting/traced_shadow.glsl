// Shadows by a ray to each light. A shader that may have them declares `p.rays`, and includes this before
// punctual.glsl.
#ifndef ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL
#define ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL

const bool stops_at_blocker = true;

#include "render/ray/traverse.glsl"
// It uses what the walk declares.
#include "render/lighting/sun_shortcuts.glsl"

// The receiver comes from a triangle whose corners were snapped to 1/256 pixel, and from a depth in a float.
const float snapping_pixels = 0.01;
const float depth_rounding = 4e-6;

const bool defers_rays = (ray_features & rays_are_deferred) != 0;

// The ray that has been left to a later shader, if `outlook` says that it may meet something.
struct DeferredRay {
    vec3 start;
    uint outlook;
    vec3 radiance;  // that it lets through
};
DeferredRay deferred_ray = DeferredRay(vec3(0), ray_is_free, vec3(0));

bool is_ray_blocked(uint view_index, vec3 start, vec3 direction, float end, uint outlook) {
    begin_walk(ray_in_view(view_index, start, direction, vec2(0, end), meets_casters),
               outlook != ray_may_meet_anything);
    // The hulls stand in for the nodes of the replica's tree.
    uint hulls = has_hulls && outlook != ray_may_meet_anything ? outlook : 0;
    if (hulls != 0) walk.nodes = SlotGroup(0);
    while (walk.hit_leaf == no_instance && (hulls != 0 || walk_goes_on())) {
        if (has_hulls && !walk_goes_on()) {
            aim_at_leaf(SunHullsRows(world_of(view_index, true).shortcut).at[0].hulls[max(findLSB(hulls), 0)].leaf);
            hulls &= hulls - 1;
        }
        advance_walk();
    }
    return walk.hit_leaf != no_instance;
}

// Returns `radiance` if its light reaches the receiver, and black if it does not, or if its ray is deferred. `offset`
// leads from the receiver to a lamp, or is the unit vector toward a sun.
vec3 unless_shadowed(vec3 radiance, uint view_index, Receiver receiver, vec3 offset, bool directional) {
    const float clearance = snapping_pixels * receiver.pixel_metres +
                            depth_rounding * largest_of(abs(receiver.position)) +
                            camera_error_share * receiver.error_metres;
    // At a glancing angle, the ray starts from the smooth surface that the vertex normals describe, as a path's does.
    const float grazing = clamp(2 - 8 * dot(receiver.normal, normalize(offset)), 0, 1);
    const vec3 lift = receiver.normal * (clearance + grazing * receiver.bulge_metres);
    const vec3 start = receiver.position + lift;
    const uint outlook = foresee_ray(view_index, receiver, start, offset);
    if (outlook == ray_is_free || outlook == ray_is_blocked) return outlook == ray_is_free ? radiance : vec3(0);
    if (defers_rays) {
        deferred_ray = DeferredRay(start, outlook, radiance);
        return vec3(0);
    }
    return is_ray_blocked(view_index, start, directional ? offset : offset - lift,
                          directional ? unlimited_distance : 0.9999, outlook)
               ? vec3(0)
               : radiance;
}

#endif
