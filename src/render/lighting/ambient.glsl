// The light from all around a point: from the irradiance cache or the probes that hold it, and the rest from the sky.
#ifndef ORIEL_RENDER_AMBIENT_GLSL
#define ORIEL_RENDER_AMBIENT_GLSL

#include "render/irradiance/ambient_volume.glsl"
#include "render/lighting/occlusion.glsl"
#include "render/lighting/view_lighting.glsl"
#include "render/probe/probes.glsl"

const bool with_probes = (light_features & feature_probes) != 0;

struct Surroundings {
    WorldLighting world;
    Probes all_probes;
    vec3 origin_high;  // the view's
    vec3 origin_low;
    vec3 position;
    float error;   // of that, in metres
    uvec2 probes;  // from the first that has a weight here to just past the last
    float sky;     // its weight
    CachedLight cached;
};

vec3 point_in(Probe probe, Surroundings around) {
    precise vec3 center = (probe.center_high - around.origin_high) + (probe.center_low - around.origin_low);
    return to_probe_axes(probe, around.position - center);
}

// `position` is relative to the view's origin. Each probe in turn takes its share of the weight that is left.
Surroundings surroundings_at(LightTables tables, ViewRow view, WorldLighting world, vec3 position, CachedLight cached) {
    const float error = 0.02 * pixel_size(view, dot(position, view.forward)) + 1e-5 * length(position);
    Surroundings around = Surroundings(world, tables.probes.probes, view.origin_high, view.origin_low, position, error,
                                       uvec2(0), 1, cached);
    if (!with_probes) return around;
    const uvec2 run = tables.probes.runs.at[view.world];
    for (uint index = run.x; index < run.x + run.y && around.sky > 0; ++index) {
        const Probe probe = around.all_probes.at[index];
        const float weight = probe_weight(probe, point_in(probe, around), error);
        if (weight == 0) continue;
        around.probes = uvec2(around.probes.y == 0 ? index : around.probes.x, index + 1);
        around.sky *= 1 - weight;
    }
    return around;
}

// Of a point in mid-air. The columns of `directions` are those of a CachedLight.
Surroundings surroundings_in_air(LightTables tables, ViewRow view, uint view_index, WorldLighting world, vec3 position,
                                 mat3 directions) {
    return surroundings_at(
        tables, view, world, position,
        with_cache ? volume_light_at(tables.cache, view_index, view, position, directions) : open_sky);
}

// The same from only the volume's first slice, which every view has.
Surroundings rough_surroundings(LightTables tables, ViewRow view, uint view_index, WorldLighting world, vec3 position,
                                mat3 directions) {
    return surroundings_at(
        tables, view, world, position,
        with_cache ? light_of_slices(tables.cache, view_index, view, position, directions, 1) : open_sky);
}

// The directions of a surface's CachedLight. The cache holds only lobes as wide as a hemisphere, so the glossy one
// leans toward the normal, or it would see the surface itself.
mat3 cached_directions(Brdf brdf) {
    return mat3(brdf.normal, unit_or(reflect(-brdf.to_eye, brdf.normal) + brdf.normal, brdf.normal), -brdf.normal);
}

// Of a point on a surface that has asked for its probes, whose triangle has the normal `geometric`.
Surroundings surroundings_of_surface(LightTables tables, ViewRow view, uint view_index, WorldLighting world,
                                     vec3 position, vec3 geometric, Brdf brdf) {
    if (!with_cache) return surroundings_at(tables, view, world, position, open_sky);
    const CachePoint point = seen_point(tables.cache, view_index, view, position, geometric);
    return surroundings_at(tables, view, world, position,
                           surface_light_at(tables.cache, view_index, view, point, cached_directions(brdf)));
}

vec3 with_cached(vec4 cached, vec3 sky) {
    return with_cache ? max(cached.rgb + cached.a * sky, 0) : sky;
}

// Irradiance over pi if `diffuse`, else the radiance in a lobe.
vec3 light_of_probes(Surroundings around, vec3 direction, float alpha, bool diffuse) {
    vec3 sum = vec3(0);
    float left = 1;
    for (uint index = around.probes.x; with_probes && index < around.probes.y; ++index) {
        const Probe probe = around.all_probes.at[index];
        const vec3 point = point_in(probe, around);
        const float weight = left * probe_weight(probe, point, around.error);
        left -= weight;
        if (weight == 0 || probe.steps == 0) continue;
        sum += (diffuse ? probe_irradiance(probe, direction) : probe_radiance(probe, point, direction, alpha)) *
               (weight * probe.intensity);
    }
    return sum;
}

// Over pi. `cached` is the member of the surroundings' CachedLight for about that normal.
vec3 irradiance_from(Surroundings around, vec4 cached, vec3 normal) {
    const vec3 local = light_of_probes(around, normal, 1, true);
    if (with_probes && around.sky == 0) return local;
    const vec3 sky = sample_band(around.world, panorama_place(around.world, normal), band_count - 1);
    return local + with_cached(cached, sky * (around.world.scale * around.sky));
}

vec3 radiance_from(Surroundings around, vec3 direction, float alpha) {
    const vec3 local = light_of_probes(around, direction, alpha, false);
    if (with_probes && around.sky == 0) return local;
    const vec3 sky = sample_lobe(around.world, direction, alpha);
    return local + with_cached(around.cached.gloss, sky * (around.world.scale * around.sky));
}

// A bent normal may turn toward a lamp that the surface hardly faces, but blocking light never adds any.
vec3 occluded_irradiance(Surroundings around, vec3 normal, vec3 albedo, Occlusion occlusion) {
    const vec3 whole = irradiance_from(around, around.cached.front, normal);
    const vec3 open = diffuse_openness(occlusion, albedo);
    if (occlusion.blocked.w == 0) return whole * open;
    return min(irradiance_from(around, around.cached.front, bent_normal(occlusion, normal)) * open, whole);
}

vec3 reflect_gloss(Surroundings around, Brdf brdf, Gloss gloss, Occlusion occlusion) {
    const float alpha = gloss.roughness * gloss.roughness;
    const vec3 direction = direction_of(gloss, brdf.to_eye);
    return gloss.share * radiance_from(around, direction, alpha) * glossy_openness(occlusion, brdf, gloss, direction);
}

bool is_coated(Brdf brdf) {
    return with_lobes && brdf.coat > 0;
}

// The topmost glossy lobe, whose reflection the picture itself may replace.
Gloss top_gloss(Brdf brdf) {
    return is_coated(brdf) ? coat_gloss(brdf) : base_gloss(brdf);
}

// All but that lobe and what is transmitted.
vec3 reflect_below_top(Surroundings around, Brdf brdf, Occlusion occlusion) {
    const vec3 albedo = brdf.diffuse + brdf.sheen;
    vec3 radiance = albedo * occluded_irradiance(around, brdf.normal, albedo, occlusion);
    if (is_coated(brdf)) radiance += reflect_gloss(around, brdf, base_gloss(brdf), occlusion);
    if (with_lobes && brdf.scattered != vec3(0)) {
        radiance += brdf.scattered * irradiance_from(around, around.cached.back, -brdf.normal) * occlusion.painted;
    }
    return radiance;
}

// All of it but what is transmitted, for a surface that only its material's occlusion dims.
vec3 reflect_ambient(Surroundings around, Brdf brdf, float painted) {
    const Occlusion occlusion = Occlusion(painted, vec4(0));
    return reflect_below_top(around, brdf, occlusion) + reflect_gloss(around, brdf, top_gloss(brdf), occlusion);
}

#endif
