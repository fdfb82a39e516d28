// Shadows by rays to each light. A shader that may have them declares `p.rays`, and includes this before punctual.glsl.
#ifndef ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL
#define ORIEL_RENDER_LIGHTING_TRACED_SHADOW_GLSL

#extension GL_KHR_shader_subgroup_vote : require

const bool stops_at_blocker = true;

#include "render/core/noise.glsl"
#include "render/light/light_data.h"
#include "render/light/light_extent.glsl"
#include "render/ray/traverse.glsl"
// It uses what the walk declares.
#include "render/lighting/shadow_shortcuts.glsl"

// The pixels of a subgroup send this many rays in all to a light with a size, and the rest only if those disagree.
const uint voting_rays = 32;
const uint wide_penumbra_rays = 16;
const uint narrow_penumbra_rays = 8;
const float narrow_light_radians = 0.03;  // of its radius
// A shader whose lanes do not hold neighbouring pixels clears this, and its lights then have no size.
bool softens_shadows = true;

const bool defers_rays = (ray_features & rays_are_deferred) != 0;
const bool checks_maps = (ray_features & rays_check_maps) != 0;

const uint deferred_lamps = ray_features >> deferred_lamps_shift & 3;
const uint first_lamp_bit = 1u << most_mapped_suns;
const float clear_of_lamp = 0.9999;  // the share of the way to a lamp that a ray goes

// The rays that have been left to a later shader: one for each mapped sun, and those to lamps as they come.
DeferredRay deferred_rays[most_mapped_suns] = {DeferredRay(vec3(0), ray_is_free, vec3(0)),
                                               DeferredRay(vec3(0), ray_is_free, vec3(0))};
DeferredLampRay deferred_lamp_rays[most_deferred_lamps];
uint pending_rays = 0;  // a bit for each of both

bool has_deferred_rays() {
    return pending_rays != 0;
}

// The rays from one pixel to one light.
struct ShadowRays {
    uint view_index;
    ivec2 pixel;
    vec3 start;
    vec3 way;  // to a lamp's centre, or the unit vector toward a sun
    uint sun;  // or no_mapped_sun
    uint outlook;
    bool meets_only_props;
    // If not 0, the light has a size, and the subgroup's first rays decide whether a penumbra is wider than this.
    float least_penumbra_metres;
};

// The share of light that gets along a ray. If it is blocked, `walk.ray.span.y` then says where.
vec3 ray_transmittance(ShadowRays rays, vec3 direction, float end) {
    const bool meets_world = rays.outlook == ray_may_meet_anything || rays.outlook == ray_may_lie_in_penumbra;
    begin_walk(ray_in_view(rays.view_index, rays.start, direction, vec2(0, end), meets_casters), !meets_world,
               checks_maps && rays.meets_only_props);
    // The hulls stand in for the nodes of the replica's tree.
    uint hulls = has_hulls && !meets_world && rays.outlook != ray_may_meet_replica ? rays.outlook : 0;
    if (hulls != 0) walk.nodes = SlotGroup(0);
    while (walk.hit_leaf == no_instance && (hulls != 0 || walk_goes_on())) {
        if (has_hulls && !walk_goes_on()) {
            aim_at_leaf(hulls_of(rays.view_index, rays.sun).at[0].hulls[max(findLSB(hulls), 0)].leaf);
            hulls &= hulls - 1;
        }
        advance_walk();
    }
    return walk.hit_leaf != no_instance ? vec3(0) : tints_rays ? transmittance_of(walk.absorbance) : vec3(1);
}

uint penumbra_rays_of(PunctualLight light, vec3 way) {
    return light.radius < narrow_light_radians * length(way) ? narrow_penumbra_rays : wide_penumbra_rays;
}

// From the centre of a light to the point that one of a pixel's rays aims at. They cover it evenly, and the first few
// lie far apart.
vec3 point_on_light(ShadowRays rays, PunctualLight light, uint ray) {
    const uint count = penumbra_rays_of(light, rays.way);
    const uint index = (uint(rays.pixel.x * 7 + rays.pixel.y * 9) + ray * (count / 4 + 1)) % count;
    const float turn =
        fract(interleaved_gradient_noise(rays.pixel) + 0.618034 * p.rays.views.at[rays.view_index].sample_index);
    const vec2 place = vec2((index + 0.5) / count, fract(index * 0.618034 + turn));
    if ((light.flags & light_rectangle) != 0)
        return unpack_extent(light.extent) * (2 * vec2((index + turn) / count, place.y) - 1);
    const vec3 to_light = normalize(rays.way);
    const vec3 across = normalize(cross(to_light, abs(to_light.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    const float angle = 2 * pi * place.y;
    return (across * cos(angle) + cross(to_light, across) * sin(angle)) * (sqrt(place.x) * light.radius);
}

// The share of the way to a lamp that lies outside its housing.
float share_outside_housing(PunctualLight light, vec3 way) {
    if ((light.flags & light_of_model) == 0) return clear_of_lamp;
    const mat2x3 box = unpack_extent(light.extent);
    const vec3 inside = abs(mix(box[0], box[1], lessThan(way, vec3(0)))) / max(abs(way), 1e-20);
    return clear_of_lamp - least_of(inside);
}

// The share of a light that reaches the rays' start.
vec3 trace_to_light(ShadowRays rays, PunctualLight light) {
    const bool directional = (light.flags & light_directional) != 0;
    const bool is_in_penumbra = has_soft_sun && rays.outlook == ray_may_lie_in_penumbra;
    const bool votes = rays.least_penumbra_metres > 0;
    const uint penumbra_rays = penumbra_rays_of(light, rays.way);
    uint count = is_in_penumbra ? penumbra_rays : votes ? max(voting_rays / gl_SubgroupSize, 1) : 1;
    vec3 sum = vec3(0);
    bool any_passed = false;
    bool any_blocked = false;
    bool any_wide = false;
    bool is_hard_edge = false;  // one more ray then goes to the light's centre, and takes the place of the others
    [[dont_unroll]] for (uint ray = 0; ray < count || is_hard_edge; ++ray) {
        vec3 way = rays.way;
        if (is_in_penumbra || (votes && !is_hard_edge)) way += point_on_light(rays, light, ray);
        const vec3 through =
            ray_transmittance(rays, way, directional ? unlimited_distance : share_outside_housing(light, way));
        if (is_hard_edge) return through;
        sum += through;
        if (!votes || count == penumbra_rays) continue;
        // A lamp's ray has the length 1.
        const float share = directional ? walk.ray.span.y : walk.ray.span.y / max(1 - walk.ray.span.y, 1e-6);
        const bool is_blocked = walk.hit_leaf != no_instance;
        any_passed = subgroupAny(any_passed || !is_blocked);
        any_blocked = subgroupAny(any_blocked || is_blocked);
        any_wide = subgroupAny(any_wide || (is_blocked && 2 * light.radius * share > rays.least_penumbra_metres));
        if (any_passed && any_wide) count = penumbra_rays;
        is_hard_edge = ray + 1 == count && any_passed && any_blocked;
    }
    return sum / count;
}

// The radiance that a deferred ray lets through. `way` counts only if it has no mapped sun.
vec3 trace_deferred_ray(uint view_index, ivec2 pixel, uint sun, DeferredRay ray, vec3 way) {
    PunctualLight light = PunctualLight(vec3(0), 0, vec3(0), 0, way, 0, vec3(0), 0, uvec3(0), 0);
    if (mapped_suns != 0 && sun != no_mapped_sun) {
        const SunMap map = SunMaps(address_of_sun_map(view_index, sun)).at[0];
        light.backward = map.axes[2];
        light.flags = light_directional;
        light.radius = map.sun_radius;
    }
    return ray.radiance *
           trace_to_light(ShadowRays(view_index, pixel, ray.start, light.backward, sun, ray.outlook, false, 0), light);
}

void defer_ray(ShadowRays rays, PunctualLight light, vec3 radiance) {
    // Suns that lie in one direction share a ray.
    [[unroll]] for (uint sun = 0; sun < mapped_suns; ++sun) {
        if (sun != rays.sun) continue;
        deferred_rays[sun] = DeferredRay(rays.start, rays.outlook, deferred_rays[sun].radiance + radiance);
        pending_rays |= 1u << sun;
    }
    if (deferred_lamps == 0 || rays.sun != no_mapped_sun) return;
    const vec3 way = rays.way * (max(share_outside_housing(light, rays.way), 1e-9) / clear_of_lamp);
    const uint next = bitCount(pending_rays >> most_mapped_suns);
    [[unroll]] for (uint lamp = 0; lamp < deferred_lamps; ++lamp) {
        if (lamp != next) continue;
        deferred_lamp_rays[lamp] = DeferredLampRay(DeferredRay(rays.start, rays.outlook, radiance), way, uvec2(0));
        pending_rays |= first_lamp_bit << lamp;
    }
}

// Returns as much of `radiance` as reaches the receiver, or black if its ray is deferred. `offset` leads from the
// receiver to a lamp, or is the unit vector toward a sun.
vec3 shadowed(vec3 radiance, ViewRow view, uint view_index, Receiver receiver, PunctualLight light, vec3 offset,
              bool meets_only_props) {
    const bool directional = (light.flags & light_directional) != 0;
    // At a glancing angle, the ray starts from the smooth surface that the vertex normals describe, as a path's does.
    const float grazing = clamp(2 - 8 * dot(receiver.normal, normalize(offset)), 0, 1);
    const vec3 lift = receiver.normal * (clearance_of(receiver) + grazing * receiver.bulge_metres);
    const vec4 clip = project(view.clip_from_world, receiver.position);
    ShadowRays rays = ShadowRays(view_index, ivec2(floor(clip.xy / clip.w + 0.25)), receiver.position + lift,
                                 directional ? offset : offset - lift,
                                 directional ? find_mapped_sun(view_index, offset) : no_mapped_sun,
                                 ray_may_meet_anything, meets_only_props, 0);
    const bool is_soft = softens_shadows && light.radius > 0;
    if (rays.sun != no_mapped_sun) {
        const vec3 aside = has_soft_sun && is_soft ? point_on_light(rays, light, 0) : vec3(0);
        rays.outlook = foresee_ray(view_index, rays.sun, receiver, rays.start, aside);
    } else if (is_soft) {
        rays.least_penumbra_metres = least_penumbra_pixels * receiver.pixel_metres;
    } else if (knows_bounds) {
        rays.outlook =
            foresee_by_boxes(view_index, rays.start, rays.way, directional ? unlimited_distance : 1, defers_rays);
    }
    if (rays.outlook == ray_is_free) return radiance;
    if (rays.outlook == ray_is_blocked) return vec3(0);
    if (!defers_rays) return radiance * trace_to_light(rays, light);
    defer_ray(rays, light, radiance);
    return vec3(0);
}

#endif
