// The light that reaches one pixel: from the surface in the GBuffer, or from the background.
#ifndef ORIEL_RENDER_PIXEL_LIGHT_GLSL
#define ORIEL_RENDER_PIXEL_LIGHT_GLSL

#include "gpu/parameters.glsl"
#include "render/gbuffer/gbuffer.glsl"
#include "render/lighting/ambient.glsl"
#include "render/lighting/background.glsl"
#include "render/lighting/reflector.glsl"

LARGE_PARAMETERS(LightingParameters);

#include "render/lighting/traced_shadow.glsl"
// It uses the rays if they have been declared.
#include "render/lighting/punctual.glsl"

struct PixelLight {
    vec3 radiance;
    bool hit;
    bool lit;
    uvec4 reflector;
};

// `top` is the pixel's light from the reflection of probes and sky in its topmost lobe, and `rest` all its other light.
uvec4 describe_reflector(Brdf brdf, float painted, vec3 top, vec3 rest) {
    const Gloss gloss = top_gloss(brdf);
    if (uint64_t(p.reflectors) == 0 || gloss.roughness > p.max_traced_roughness) return no_reflector;
    const float open = painted_gloss_openness(painted, brdf.n_dot_v, gloss.roughness * gloss.roughness);
    return pack_reflector(Reflector(gloss.normal, gloss.roughness, gloss.share * open, rest / max(top + rest, 1e-30)));
}

PixelLight surface_light(ViewRow view, uint view_index, WorldLighting world, Surface surface, ivec2 pixel,
                         float depth) {
    const uint index = pixel_index(view, pixel);
    const Lobes lobes = with_lobes && surface.lobed ? unpack_lobes(p.lobes.at[index]) : no_lobes;
    LitPoint point;
    point.brdf = make_brdf(surface, lobes, -ray_direction(view, pixel), p.light.brdf_table);
    point.position = world_position(view, pixel, depth);
    if (with_cache || (any_shadows && (reads_cascades || lamps || traced_shadows))) {
        point.receiver = receiver_at(unpack_geometric_normal(p.geometric_normals.at[index]), view, pixel, depth);
    }
    if (with_light_masks) point.visibility_layers = p.visibility_layers.at[index];
    point.mask = masked_suns ? texelFetch(textures[p.shadow_mask], view.atlas_offset + pixel, 0) : vec4(1);

    Occlusion occlusion = Occlusion(surface.occlusion, vec4(0));
    if (p.occlusion != no_occlusion)
        occlusion.blocked = texelFetch(textures[p.occlusion], view.atlas_offset + pixel, 0);
    Surroundings around =
        surroundings_of_surface(p.light, view, view_index, world, point.position, point.receiver.normal, point.brdf);
    const LightWalk lights = lights_at(p.light, view, view_index, world, pixel, view_distance(view, depth));
    const vec3 top = reflect_gloss(around, point.brdf, top_gloss(point.brdf), occlusion);
    const vec3 rest = surface.emission * (1 - point.brdf.coat) + reflect_below_top(around, point.brdf, occlusion) +
                      reflect_lights(p.light, view, view_index, world, lights, point);
    return PixelLight(top + rest, true, true, describe_reflector(point.brdf, surface.occlusion, top, rest));
}

PixelLight pixel_light(ViewRow view, uint view_index, ivec2 pixel) {
    const WorldLighting world = lighting_of(p.light, view, view_index);
    const float depth = uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y);
    if (depth <= 0) {
        return PixelLight(background(p.light, view, view_index, world, ray_direction(view, pixel)), false, false,
                          no_reflector);
    }

    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    if (!surface.lit) return PixelLight(surface.emission, true, false, no_reflector);
    return surface_light(view, view_index, world, surface, pixel, depth);
}

#endif
