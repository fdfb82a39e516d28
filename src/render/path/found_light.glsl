// The light that a path's ray runs into, weighed against the chance that a shadow ray found it too.
#ifndef ORIEL_RENDER_PATH_FOUND_LIGHT_GLSL
#define ORIEL_RENDER_PATH_FOUND_LIGHT_GLSL

#include "render/lighting/background.glsl"
#include "render/material/surface_point.glsl"
#include "render/path/environment_tree.glsl"
#include "render/path/lamp.glsl"
#include "render/path/path_state.glsl"

// Of its distance: a light that lies in a surface counts as lying this far before it.
const float lamp_clearance = 1e-4;

Recipient last_recipient() {
    return Recipient(path.scattered_at,
                     path_has(path_lit_both_sides) ? vec3(0) : from_octahedron(unpackSnorm2x16(path.scattered_normal)));
}

bool casts_shadows(Lamp lamp) {
    return has_option(option_casts_shadows) && (lamp.light.flags & light_casts) != 0;
}

// A path from an origin stands for so wide a cone that a caustic would be one huge blot.
bool would_be_caustic() {
    return starts_at_origins() && path.density == 0;
}

// A light without shadows is left to shadow rays wherever they can find it, since nothing stops those.
vec3 weighed_radiance(Lamp lamp, LightSample met, float chance) {
    if (with_light_masks && !shines_on(lamp.light, p.paths.visibility_layers.at[slot])) return vec3(0);
    // The shadow ray left the last scattering vertex, and went straight through any glass since.
    LightSample sampled = met;
    if (with_translucency && path.density > 0 && met.distance < unlimited_distance && path_has(path_met_glass)) {
        const vec3 offset = point_on_ray(met.distance) - path.scattered_at;
        sampled.density *= dot(offset, offset) / max(met.distance * met.distance, 1e-30);
    }
    if (is_small(sampled) && (path_has(path_showed_highlights) || would_be_caustic())) return vec3(0);
    const float weight =
        casts_shadows(lamp) ? mis_weight(path.density, sampled.density * chance) : float(path.density == 0);
    return met.light * met.density * weight;
}

// A panorama's sun is the last. Paths from origins take it for a lamp, and the others find it in the panorama.
uint sampled_suns(ViewLights lights) {
    if (lights.sun_count == 0) return 0;
    if (!has_flag(lights.lamps.at[max(lights.sun_count, 1) - 1].light.flags, light_of_environment))
        return lights.sun_count;
    return lights.sun_count - uint(!starts_at_origins() || lighting_of(p.light, view, view_index).sunless_ceiling == 0);
}

void meet_suns() {
    ViewLights lights = p.lights.at[view_index];
    const uint count = sampled_suns(lights);
    const float total = max(brightness_of_suns(lights, count), 1e-30);
    for (uint sun = 0; sun < count; ++sun) {
        const Lamp lamp = lights.lamps.at[sun];
        const LightSample met = meet_lamp(view, lamp, ray.origin, ray.direction);
        if (met.density == 0) continue;
        const vec3 air = with_media ? light_through_media(p.light.media, view_index, sun, ray.origin) : vec3(1);
        add_light(kind_sun, air * weighed_radiance(lamp, met, brightest(lamp.light.intensity) / total));
    }
}

// Lamps show in mirrors, but not to the camera, and they block nothing.
void meet_lamps(float end) {
    if (!with_shapes || !path_has(path_was_reflected)) return;
    ViewLights lights = p.lights.at[view_index];
    for (uint index = lights.node_count > 0 ? 0 : no_node; index != no_node;) {
        const LightNode node = lights.nodes.at[index];
        const vec3 to_center = lights.anchor + node.center - ray.origin;
        const vec3 nearest = ray.direction * clamp(dot(to_center, ray.direction), ray.start, end);
        const bool may_meet = (node.flags & node_has_shapes) != 0 &&
                              distance(nearest, to_center) <= node.radius + 1e-6 * length(to_center);
        if (may_meet && (node.flags & node_is_lamp) == 0) {
            index = node.item;
            continue;
        }
        if (may_meet) {
            const Lamp lamp = lights.lamps.at[node.item];
            const LightSample met = meet_lamp(view, lamp, ray.origin, ray.direction);
            if (met.density > 0 && met.distance > ray.start && met.distance * (1 - lamp_clearance) <= end) {
                add_light(kind_lamp, weighed_radiance(lamp, met, chance_of_light(lights, last_recipient(), index)));
            }
        }
        index = node_after(lights, index);
    }
}

// Of a point on an emissive triangle, by solid angle, once the triangle has been chosen.
float density_on_triangle(mat2x3 edges, vec3 offset) {
    const float distance2 = dot(offset, offset);
    return 2 * distance2 / max(abs(dot(cross(edges[0], edges[1]), offset)) * inversesqrt(distance2), 1e-30);
}

float weight_of_emission(SurfacePoint hit, uint reference, vec3 position) {
    if (!with_emitters || path.density == 0) return 1;
    ViewLights lights = p.lights.at[view_index];
    const uint leaf = find_emitter(lights, hit.triangle.placement.instance, reference);
    if (leaf == no_node) return 1;
    const float chance = chance_of_light(lights, last_recipient(), leaf);
    if (!has_option(option_casts_shadows)) return float(chance == 0);
    return mis_weight(path.density, chance * density_on_triangle(hit.edges, position - path.scattered_at));
}

// The camera's own ray passes a background that is not shown.
bool leaves_picture() {
    return !has_option(option_shows_background) && path_has(path_follows_pixel) && !path_has(path_met_glass);
}

vec3 reflected_environment(WorldLighting world) {
    const vec2 place = panorama_place(world, ray.direction);
    // A blurred sky without its sun needs no shadow rays.
    if (starts_at_origins()) return sample_band(world, place, path_band) * world.scale;
    const EnvironmentTree tree = p.environments.at[view_index];
    vec4 texel = light_of_texel(tree, p.environment_weights, world, texel_toward(tree, world, ray.direction));
    // A mirror would show the texels of that mip.
    if (!path_has(path_is_guided) || path_has(path_awaits_albedo))
        texel.rgb = sample_panorama(world.panorama, place, 0) * world.scale;
    return texel.rgb * mis_weight(path.density, texel.a);
}

void meet_environment() {
    const WorldLighting world = lighting_of(p.light, view, view_index);
    if (starts_at_origins() && !path_has(path_was_reflected)) {
        add_to_sum(slot * sums_per_path + sum_of_veil, path.throughput);
        return;
    }
    if (!path_has(path_was_reflected)) {
        add_light(kind_environment, background(p.light, view, view_index, world, ray.direction));
        if (p.bounce == 0) note_fate(fate_sky);
        return;
    }
    add_light(kind_environment, reflected_environment(world));
    if (with_shapes && !would_be_caustic()) meet_suns();
}

#endif
