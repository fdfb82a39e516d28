// Next-event estimation: a vertex samples one light of each kind, and queues a shadow ray toward it.
#ifndef ORIEL_RENDER_PATH_SAMPLED_LIGHT_GLSL
#define ORIEL_RENDER_PATH_SAMPLED_LIGHT_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/material/emission.glsl"
#include "render/path/found_light.glsl"
#include "render/path/path_water.glsl"
#include "render/ray/bvh.glsl"

struct ChosenLight {
    LightSample arriving;  // its chance is included
    bool casts;
    bool is_shared;  // true if the BSDF's samples count its light too
    bool is_small;
    uint housing;
};

const ChosenLight nothing_chosen = ChosenLight(no_light, false, false, false, no_lamp);

ChosenLight with_chance(ChosenLight chosen, float chance) {
    chosen.arriving.light = chance > 0 ? chosen.arriving.light / chance : vec3(0);
    chosen.arriving.density *= chance;
    return chosen;
}

ChosenLight sample_environment(vec2 random) {
    const EnvironmentTree tree = p.environments.at[view_index];
    const WorldLighting world = lighting_of(p.light, view, view_index);
    if (world.scale == 0 || total_weight(tree, p.environment_weights) == 0) return nothing_chosen;
    ivec2 place;
    const vec3 direction = choose_direction(tree, p.environment_weights, world, random, place);
    const vec4 texel = light_of_texel(tree, p.environment_weights, world, place);
    if (texel.a == 0) return nothing_chosen;
    return ChosenLight(LightSample(direction, unlimited_distance, texel.rgb / texel.a, texel.a),
                       has_option(option_casts_shadows), true, false, no_lamp);
}

ChosenLight sample_emitter(LightNode leaf, vec3 position, vec2 random) {
    Triangle triangle = fetch_referenced(p.rays.scene, view, leaf.item, leaf.reference);
    // Heitz 2019, "A low-distortion map between triangle and square".
    const vec2 shares =
        random.y > random.x ? vec2(random.x / 2, random.y - random.x / 2) : vec2(random.x - random.y / 2, random.y / 2);
    const mat2x3 edges = world_edges(triangle);
    const vec3 corner = displace(triangle.placement, triangle.object[0], triangle.offsets[0]);
    const vec3 offset = corner + edges * shares - position;
    const vec3 direction = unit_or(offset, vec3(0, 1, 0));
    const vec3 normal = unit_or(cross(edges[0], edges[1]), direction) * handedness(triangle.placement);
    const float cosine = -dot(normal, direction);
    if (!(cosine > 1e-6 || (cosine < -1e-6 && has_flag(triangle.placement.flags, instance_double_sided))))
        return nothing_chosen;
    const Weights weights = Weights(vec3(1 - shares.x - shares.y, shares), vec3(0), vec3(0));
    const vec3 radiance =
        emitted_light(p.rays.scene, surface_point(triangle, weights, -direction, vec4(-direction, 0), 1), view);
    const float density = density_on_triangle(edges, offset);
    // The shadow ray must stop short of the triangle itself.
    const float error = 4e-6 * dot(abs(normal), abs(corner) + abs(position) + abs(place(triangle.placement, vec3(0))));
    const bool casts = has_option(option_casts_shadows);
    return ChosenLight(LightSample(direction, length(offset) * (1 - lamp_clearance) - error / abs(cosine),
                                   radiance / density, density),
                       casts, casts, false, no_lamp);
}

// `position` is where the shadow ray will start.
ChosenLight sample_light(uint kind, Recipient recipient, uint visibility_layers, vec3 position, vec2 random,
                         float selection) {
    if (kind == kind_environment) return starts_at_origins() ? nothing_chosen : sample_environment(random);
    ViewLights lights = p.lights.at[view_index];
    float chance = 0;
    uint index = 0;
    if (kind == kind_sun && lights.sun_count > 0) index = choose_sun(lights, sampled_suns(lights), selection, chance);
    if (with_lamps && kind == kind_lamp && lights.node_count > 0) {
        const uint leaf = choose_light(lights, recipient, selection, chance);
        if (leaf == no_node) return nothing_chosen;
        if (with_emitters && has_flag(lights.nodes.at[leaf].flags, node_is_triangle)) {
            return with_chance(sample_emitter(lights.nodes.at[leaf], position, random), chance);
        }
        index = lights.nodes.at[leaf].item;
    }
    if (chance == 0) return nothing_chosen;
    const Lamp lamp = lights.lamps.at[index];
    if (!shines_on(lamp.light, visibility_layers)) return nothing_chosen;
    LightSample arriving = sample_lamp(view, lamp, position, random);
    if (with_media && kind == kind_sun)
        arriving.light *= light_through_media(p.light.media, view_index, index, position);
    const bool casts = casts_shadows(lamp);
    return with_chance(ChosenLight(arriving, casts, casts, is_small(arriving), lamp.has_housing != 0 ? index : no_lamp),
                       chance);
}

// At a glancing angle, the ray starts from the smooth surface that the vertex normals describe, or a coarse mesh would
// shadow itself in steps (Hanika 2021, "Hacking the shadow terminator").
vec3 shadow_origin(PathVertex vertex, Brdf brdf, vec3 direction) {
    const float cosine = dot(vertex.geometric, direction);
    if (dot(brdf.normal, direction) < 0 || vertex.is_sheet) return origin_toward(vertex, direction);
    return origin_toward(vertex, vertex.geometric) + vertex.geometric * vertex.bulge * clamp(2 - 8 * cosine, 0, 1);
}

void send_shadow_ray(uint sum, ChosenLight chosen, vec3 origin, vec3 lit_from, vec3 light) {
    const LightSample arriving = chosen.arriving;
    const bool is_lit = brightest(light) > 0;
    if (is_lit && !chosen.casts) add_to_sum(sum, light);
    uint entry;
    if (!reserve_one(p.shadows, is_lit && chosen.casts, entry)) return;
    const bool is_distant = arriving.distance == unlimited_distance;
    const vec3 offset = lit_from - origin + arriving.direction * arriving.distance;
    store_shadow_ray(entry, ShadowRay(origin, is_distant ? unlimited_distance : length(offset) * (1 - lamp_clearance),
                                      is_distant ? arriving.direction : unit_or(offset, arriving.direction),
                                      chosen.housing, light, sum));
}

// `is_mirror` is true of clear glass and of water too.
void sample_lights(PathVertex vertex, Bsdf bsdf, Recipient recipient, bool is_mirror) {
    const vec2 random = random_for(use_light);
    const float selection = random_for(use_selection).x;
    const vec3 lit_from = origin_toward(vertex, vertex.geometric);
    [[dont_unroll]] for (uint kind = 0; kind < (with_lamps ? kind_count : kind_lamp); ++kind) {
        const ChosenLight chosen = sample_light(kind, recipient, vertex.visibility_layers, lit_from, random, selection);
        const LightSample arriving = chosen.arriving;
        if (arriving.light == vec3(0)) continue;
        const bool shows_highlights = chosen.is_small && !path_has(path_is_guided);
        vec3 light = path.throughput * arriving.light *
                     reflect_light(shows_highlights ? bsdf.brdf : lobes_with_density(bsdf.brdf), arriving.direction);
        if (chosen.is_shared && arriving.density > 0 && !shows_highlights)
            light *= mis_weight(arriving.density, bsdf_density(bsdf, arriving.direction));
        if (with_water) {
            light *= light_through_water(vertex, arriving.direction, arriving.distance, kind == kind_sun);
            if (kind != kind_environment) light *= vertex.glitter;
        }
        // The guides describe what lies beyond a mirror, so the denoiser would only smear a highlight on it.
        const uint unfiltered = slot * sums_per_path + (kind == kind_sun ? sum_of_veil : sum_of_glow);
        send_shadow_ray(shows_highlights && is_mirror ? unfiltered : sum_for(kind, p.bounce + 1), chosen,
                        shadow_origin(vertex, bsdf.brdf, arriving.direction), lit_from, light);
    }
}

#endif
