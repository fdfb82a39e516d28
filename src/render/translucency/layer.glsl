// One translucent fragment, shaded and lit as an opaque pixel would be. The shader declares `p.rays`, `p.shading` and
// `p.light`.
#ifndef ORIEL_RENDER_LAYER_GLSL
#define ORIEL_RENDER_LAYER_GLSL

#include "render/lighting/traced_shadow.glsl"
// It uses the rays if they have been declared.
#include "render/lighting/ambient.glsl"
#include "render/lighting/punctual.glsl"
#include "render/material/evaluate.glsl"
#include "render/visibility/layers.glsl"
#include "render/visibility/pixel_point.glsl"
#include "render/water/daylight.glsl"

const bool with_water = (light_features & feature_water) != 0;

struct Layer {
    vec3 light;    // that it adds, exposed
    vec3 through;  // the share of what lies behind that it lets pass
    float direct;  // the part of that which it does not touch; the rest is refracted
    float cover;   // its alpha, or 0 where its mask cuts it out
    vec3 bend;     // from where the ray enters to where it leaves
    float spread;  // of the refracted ray, as a GGX alpha
};

// What lies before a layer: the air, or the water that it shares with the eye. `is_lit` dims it by its depth too.
Haze haze_before(ViewRow view, uint view_index, ivec2 pixel, float depth, bool is_lit) {
    if (with_water && p.shading.spans.at[pixel_index(view, pixel)].flags != 0) {
        const WaterSpan span = p.shading.spans.at[pixel_index(view, pixel)];
        const MediaRay ray = media_ray(view, pixel);
        const float path = way_to(view, ray, depth) - span.enter;
        if (path > 0) {
            const WaterBody body = p.shading.bodies.at[body_of(span)];
            const vec3 start = point_on(ray, span.enter);
            const float below = max(body.center.y - start.y, 0);
            const float sunk = is_lit ? max(below - ray.direction.y * path, 0) : 0;
            const vec3 daylight = whole_of(daylight_over(p.light, view, view_index, body, start));
            return Haze(scattered_share(body, below, -ray.direction.y, path) * daylight,
                        exp(-body.extinction * (path + sunk)));
        }
    }
    return with_media ? haze_to(p.light.media, view, view_index, pixel, view_distance(view, depth)) : no_haze;
}

// A layer that `is_deep` has no irradiance probes of its own.
Layer shade_layer(ViewRow view, uint view_index, ivec2 pixel, uint id, float depth, bool is_deep) {
    const VisibleCluster visible = p.shading.visible.at[slot_of(id)];
    SurfacePoint hit = surface_point_at_pixel(p.rays.scene, view, visible, id, pixel);
    const MaterialSample evaluated = evaluate(p.rays.scene, hit, view, master_of(visible), with_lobes);
    const uint flags = p.rays.scene.materials.at[hit.triangle.placement.material].flags;
    const float cutoff = p.rays.scene.materials.at[hit.triangle.placement.material].layer_cutoff;
    const float alpha = has_flag(flags, material_blends) ? clamp(evaluated.alpha, 0, 1) : 1;
    const float direct = has_flag(flags, material_additive) ? 1 : 1 - alpha;
    Layer layer =
        Layer(glow_of(evaluated.surface), vec3(direct), direct, evaluated.alpha < cutoff ? 0 : alpha, vec3(0), 0);
    if (evaluated.surface.lit) {
        const WorldLighting world = lighting_of(p.light, view, view_index);
        const vec3 ray = ray_direction(view, pixel);
        LitPoint point;
        point.brdf = make_brdf(evaluated.surface, evaluated.lobes, -ray, p.light.brdf_table);
        point.position = world_position(view, pixel, depth);
        if (with_light_masks) point.visibility_layers = visibility_layers_of(p.rays.scene, hit.triangle.placement);
        if (any_shadows || with_cache)
            point.receiver = receiver_at(geometric_normal_of(hit, view, pixel, depth), view, pixel, depth);
        if (with_lobes && evaluated.lobes.transmission > 0) {
            // A volume's front face stands for all of the way through it.
            const float thickness = hit.side > 0 ? evaluated.lobes.thickness : 0;
            const float inverse_ior = evaluated.lobes.ior > 0 ? 1 / evaluated.lobes.ior : 0;
            point.brdf.transmitted *= exp(-evaluated.lobes.attenuation * thickness);
            layer.through += point.brdf.transmitted * (1 - direct);
            layer.bend =
                refract(ray, faceforward(evaluated.surface.normal, ray, evaluated.surface.normal), inverse_ior) *
                thickness;
            layer.spread = evaluated.surface.roughness * evaluated.surface.roughness * min(3 * (1 - inverse_ior), 1);
        }
        const LightWalk lights = lights_at(p.light, view, view_index, world, pixel, view_distance(view, depth));
        Surroundings around = is_deep ? rough_surroundings(p.light, view, view_index, world, point.position,
                                                           cached_directions(point.brdf))
                                      : surroundings_of_surface(p.light, view, view_index, world, point.position,
                                                                point.receiver.normal, point.brdf);
        layer.light = layer.light * (1 - point.brdf.coat) +
                      reflect_ambient(around, point.brdf, evaluated.surface.occlusion) +
                      reflect_lights(p.light, view, view_index, world, lights, point);
    }
    layer.light *= alpha;
    if (with_media || with_water) {
        // What lies behind holds the haze in front of this layer too, so it gives back as much of that as it hides.
        const Haze haze = haze_before(view, view_index, pixel, depth, evaluated.surface.lit);
        layer.light = layer.light * haze.through + haze.light * (1 - layer.through);
    }
    layer.light *= view.exposure;
    return layer;
}

#endif
