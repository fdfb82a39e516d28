// Lights what each reflected ray has met, as a pixel would be lit, and adds that to the ray's texel.
#version 460
#include "gpu/parameters.glsl"
#include "render/cached/cache_pass_data.h"
#include "render/visibility/queue.glsl"

LARGE_PARAMETERS(ShadeReflectionsParameters);

layout(constant_id = 2) const bool with_terrain = false;

#include "render/lighting/traced_shadow.glsl"
// It uses the rays if they have been declared.
#include "render/cached/reflected_point.glsl"
#include "render/lighting/ambient.glsl"
#include "render/lighting/punctual.glsl"
#include "render/path/material_at.glsl"
#include "render/visibility/pixel_point.glsl"

vec3 radiance_of_hit(ViewRow view, uint view_index, WorldLighting world, ReflectionRay ray, TracedHit traced) {
    Triangle triangle = fetch_referenced(p.rays.scene, view, traced.instance, traced.reference);
    const float width = reflected_width(view, ray, traced.distance);
    SurfacePoint hit =
        two_sided_point(triangle, weights_on_ray(triangle, ray.origin, ray.direction, width), ray.direction, 1);
    const MaterialSample evaluated =
        evaluate_any(p.rays.scene, hit, view, master_in(triangle.placement.flags), with_lobes, with_terrain);
    const bool shows_back = hit.side < 0 && !has_flag(triangle.placement.flags, instance_double_sided);
    const vec3 glow = shows_back ? vec3(0) : glow_of(evaluated.surface);
    if (!evaluated.surface.lit) return glow;

    const CachePoint place = reflected_point(ray, traced.distance, triangle);
    LitPoint point;
    point.brdf = make_brdf(evaluated.surface, evaluated.lobes, -ray.direction, p.light.brdf_table);
    point.position = place.position;
    point.receiver =
        Receiver(place.position, traced.distance, place.normal, width, bulge_of(hit) * triangle.placement.scale, 0);
    if (with_light_masks) point.visibility_layers = visibility_layers_of(p.rays.scene, triangle.placement);
    const CachedLight cached = surface_light_at(p.light.cache, view_index, view, place, cached_directions(point.brdf));
    return glow * (1 - point.brdf.coat) +
           reflect_ambient(surroundings_at(p.light, view, world, place.position, cached), point.brdf,
                           evaluated.surface.occlusion) +
           reflect_lights(p.light, view, view_index, world, walk_through(every_light(world.light_count)), point);
}

void main() {
    softens_shadows = false;
    if (thread_index() >= queue_length(p.reflections)) return;
    const ReflectionRay ray = ReflectionRays(p.reflections.items).at[thread_index()];
    const TracedHit traced = p.hits.at[thread_index()];
    const bool replaces_sky = has_flag(ray.flags, reflection_replaces_sky);
    if (replaces_sky && traced.instance == no_instance) return;

    const uint view_index = ray.flags & reflection_view_mask;
    const ViewRow view = p.rays.views.at[view_index];
    const WorldLighting world = lighting_of(p.light, view, view_index);
    // The ray was drawn from its lobe, and its neighbours cover the rest of that.
    const vec3 radiance = traced.instance == no_instance
                              ? sample_lobe(world, ray.direction, ray.alpha / 2) * world.scale
                              : radiance_of_hit(view, view_index, world, ray, traced);

    const ivec2 texel = unpack_pixel(ray.texel);
    const bool is_second = has_flag(ray.flags, reflection_to_second_image);
    const vec4 before =
        is_second ? texelFetch(textures[p.sources.y], texel, 0) : texelFetch(textures[p.sources.x], texel, 0);
    const vec4 added = vec4(ray.weight * (radiance * view.exposure - ray.sky), replaces_sky ? 0 : ray.weight.x);
    const vec4 after = clamp(before + added, 0, p.largest_value);
    if (is_second) {
        imageStore(images[p.targets.y], texel, after);
    } else {
        imageStore(images[p.targets.x], texel, after);
    }
}
