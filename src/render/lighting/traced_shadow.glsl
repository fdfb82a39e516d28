// Shadows by rays to each light. A shader that may have them declares `p.rays`, and includes this before punctual.glsl.
#ifndef ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL
#define ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL

#extension GL_KHR_shader_subgroup_vote : require

const bool stops_at_blocker = true;

#include "render/light/light_data.h"
#include "render/light/light_extent.glsl"
#include "render/ray/traverse.glsl"
// It uses what the walk declares.
#include "render/lighting/sun_shortcuts.glsl"

// The pixels of a subgroup send this many rays in all to a light with a size, and the rest only if those disagree.
const uint voting_rays = 32;
const uint wide_penumbra_rays = 16;
const uint narrow_penumbra_rays = 8;
const float narrow_light_radians = 0.03;  // of its radius
// A penumbra that is narrower than this many pixels is not worth them.
const float least_penumbra_pixels = 2;
// A shader whose lanes do not hold neighbouring pixels clears this, and its lights then have no size.
bool softens_shadows = true;

const bool defers_rays = (ray_features & rays_are_deferred) != 0;

// The ray that has been left to a later shader, if `outlook` says that it may meet something.
struct DeferredRay {
    vec3 start;
    uint outlook;
    vec3 radiance;  // that it lets through
};
DeferredRay deferred_ray = DeferredRay(vec3(0), ray_is_free, vec3(0));

// The share of light that gets along a ray. If it is blocked, `walk.ray.span.y` then says where.
vec3 ray_transmittance(uint view_index, vec3 start, vec3 direction, float end, uint outlook) {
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
    return walk.hit_leaf != no_instance ? vec3(0) : tints_rays ? transmittance_of(walk.absorbance) : vec3(1);
}

// From the centre of a light to one of the points that cover it evenly. `turn` is a number from 0 to 1.
vec3 point_on_light(PunctualLight light, vec3 to_light, uint index, uint count, float turn) {
    const vec2 place = vec2((index + 0.5) / count, fract(index * 0.618034 + turn));
    if ((light.flags & light_rectangle) != 0)
        return unpack_extent(light.extent) * (2 * vec2((index + turn) / count, place.y) - 1);
    const vec3 across = normalize(cross(to_light, abs(to_light.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    const float angle = 2 * pi * place.y;
    return (across * cos(angle) + cross(to_light, across) * sin(angle)) * (sqrt(place.x) * light.radius);
}

// The share of the way to a lamp that lies outside its housing.
float share_outside_housing(PunctualLight light, vec3 way) {
    const float clear_of_lamp = 0.9999;
    if ((light.flags & light_of_model) == 0) return clear_of_lamp;
    const mat2x3 box = unpack_extent(light.extent);
    const vec3 inside = abs(mix(box[0], box[1], lessThan(way, vec3(0)))) / max(abs(way), 1e-20);
    return clear_of_lamp - least_of(inside);
}

// Returns as much of `radiance` as reaches the receiver, or black if its ray is deferred. `offset` leads from the
// receiver to a lamp, or is the unit vector toward a sun.
vec3 shadowed(vec3 radiance, ViewRow view, uint view_index, Receiver receiver, PunctualLight light, vec3 offset) {
    const bool directional = (light.flags & light_directional) != 0;
    const vec3 to_light = normalize(offset);
    // At a glancing angle, the ray starts from the smooth surface that the vertex normals describe, as a path's does.
    const float grazing = clamp(2 - 8 * dot(receiver.normal, to_light), 0, 1);
    const vec3 lift = receiver.normal * (clearance_of(receiver) + grazing * receiver.bulge_metres);
    const vec3 start = receiver.position + lift;
    const bool is_soft = softens_shadows && light.radius > 0;
    const uint outlook = is_soft ? ray_may_meet_anything : foresee_ray(view_index, receiver, start, offset);
    if (outlook == ray_is_free || outlook == ray_is_blocked) return outlook == ray_is_free ? radiance : vec3(0);
    if (defers_rays) {
        deferred_ray = DeferredRay(start, outlook, radiance);
        return vec3(0);
    }

    const vec4 clip = project(view.clip_from_world, receiver.position);
    const ivec2 pixel = ivec2(floor(clip.xy / clip.w + 0.25));
    // Interleaved gradient noise (Jimenez 2014, "Next generation post processing in Call of Duty").
    const float turn =
        fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))) + 0.618034 * view.sample_index);
    const uint first = uint(pixel.x * 7 + pixel.y * 9);
    const uint penumbra_rays =
        light.radius < narrow_light_radians * length(offset) ? narrow_penumbra_rays : wide_penumbra_rays;
    vec3 sum = vec3(0);
    bvec2 outcomes = bvec2(false);  // whether a ray has got through, and whether one has met a wide penumbra's caster
    uint count = is_soft ? max(voting_rays / gl_SubgroupSize, 1) : 1;
    // The first rays lie far apart among the light's points.
    const uint stride = penumbra_rays / 4 + 1;
    [[dont_unroll]] for (uint ray = 0; ray < count; ++ray) {
        vec3 way = directional ? offset : offset - lift;
        if (is_soft)
            way += point_on_light(light, to_light, (first + ray * stride) % penumbra_rays, penumbra_rays, turn);
        const vec3 through = ray_transmittance(
            view_index, start, way, directional ? unlimited_distance : share_outside_housing(light, way), outlook);
        sum += through;
        if (!is_soft || count == penumbra_rays) continue;
        // A lamp's ray has the length 1.
        const float share = directional ? walk.ray.span.y : walk.ray.span.y / max(1 - walk.ray.span.y, 1e-6);
        const bool is_blocked = walk.hit_leaf != no_instance;
        const bool is_wide = 2 * light.radius * share > least_penumbra_pixels * receiver.pixel_metres;
        outcomes = bvec2(outcomes.x || subgroupAny(!is_blocked), outcomes.y || subgroupAny(is_blocked && is_wide));
        if (all(outcomes)) count = penumbra_rays;
    }
    return radiance * sum / count;
}

#endif
