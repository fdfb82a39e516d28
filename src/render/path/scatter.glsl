// What a vertex does to a path: it is lit, it may guide the denoiser, and it sends the path on.
#ifndef ORIEL_RENDER_PATH_SCATTER_GLSL
#define ORIEL_RENDER_PATH_SCATTER_GLSL

#include "render/material/dispersion.glsl"
#include "render/path/material_at.glsl"
#include "render/path/path_media.glsl"
#include "render/path/sampled_light.glsl"

// Up to this roughness, a lobe shows a picture of what it reflects, which the denoiser is to keep.
const float smooth_roughness = 0.15;
// When denoising, later surfaces are taken to be at least this rough, unless they are sharp. Their glints would reach
// the camera only as fireflies.
const float least_indirect_roughness = 0.3;

// Tilts a normal just so far that its mirror ray clears the triangle.
vec3 with_clear_reflection(vec3 normal, vec3 geometric) {
    const vec3 mirrored = reflect(ray.direction, normal);
    const float lack = min(-dot(ray.direction, geometric), 0.02) - dot(mirrored, geometric);
    if (lack <= 0 && dot(normal, ray.direction) < 0) return normal;
    return unit_or(unit_or(mirrored + geometric * max(lack, 0), geometric) - ray.direction, geometric);
}

float softened(float roughness) {
    const bool softens = has_option(option_denoises) && path_has(path_is_guided) && path_has(path_was_scattered);
    return softens && !is_sharp(roughness) ? max(roughness, least_indirect_roughness) : roughness;
}

void disperse(inout Lobes lobes) {
    const float place = random_pair(numbers, use_wavelength).x;
    if (!path_has(path_has_wavelength)) path.throughput *= color_of_wavelength(place);
    path.flags |= path_has_wavelength;
    lobes.ior = dispersed_ior(lobes.ior, lobes.dispersion, place);
}

Bsdf bsdf_at(PathVertex vertex) {
    Surface surface = vertex.material.surface;
    Lobes lobes = vertex.material.lobes;
    surface.roughness = softened(surface.roughness);
    vec3 to_eye = -ray.direction;
    if (surface.roughness < least_indirect_roughness || (with_lobes && lobes.clearcoat + lobes.transmission > 0)) {
        surface.normal = with_clear_reflection(surface.normal, vertex.geometric);
    } else if (dot(surface.normal, to_eye) < 0) {
        to_eye = reflect(to_eye, surface.normal);
    }
    if (with_lobes) {
        lobes.clearcoat_roughness = softened(lobes.clearcoat_roughness);
        lobes.clearcoat_normal =
            lobes.clearcoat > 0 ? with_clear_reflection(lobes.clearcoat_normal, vertex.geometric) : surface.normal;
        if (with_translucency && lobes.dispersion > 0 && is_volume(vertex.material) && !path_has(path_is_guided))
            disperse(lobes);
    }
    return make_bsdf(surface, lobes, to_eye, vertex.side, p.light.brdf_table);
}

// Water is one however rough its waves make it.
bool is_mirror_or_clear(PathVertex vertex, Brdf brdf) {
    if (with_water && vertex.water_beyond != no_water) return true;
    return brdf.roughness <= smooth_roughness && brightest(matte_albedo(brdf)) < 0.02 * brightest(glossy_albedo(brdf));
}

bool has_smooth_lobe(Brdf brdf) {
    return brdf.roughness <= smooth_roughness || (brdf.coat > 0 && brdf.coat_roughness <= smooth_roughness);
}

void guide_denoiser(PathVertex vertex, Brdf brdf, BsdfSample taken) {
    if (path_has(path_is_guided)) return;
    const bool is_glossy = taken.lobe < lobe_diffuse;
    if (is_mirror_or_clear(vertex, brdf)) {
        if (is_glossy) return;
        set_guide(taken.weight, vec3(0), brdf.normal, vertex.distance);
    } else {
        // What a smooth lobe shows is guided by the colours there, so the paths that take it bring all of that guide.
        const bool is_smooth = has_smooth_lobe(brdf);
        set_guide(matte_albedo(brdf), is_smooth ? vec3(0) : glossy_albedo(brdf), brdf.normal, vertex.distance);
        if (is_smooth && is_glossy) path.flags |= path_awaits_albedo;
    }
    path.flags |= path_is_guided;
    if (is_glossy) note_fate(fate_glossy);
}

// False if a solid surface would have to send the ray through itself.
bool settle_side(PathVertex vertex, inout BsdfSample taken) {
    if (vertex.is_sheet || (dot(taken.direction, vertex.geometric) < 0) == taken.passes) return true;
    taken.direction = reflect(taken.direction, vertex.geometric);
    return taken.lobe == lobe_transmission || (with_water && vertex.water_beyond != no_water);
}

// Light that comes through glass is weighed as if it had come straight, as its shadow ray did.
void note_lobe(PathVertex vertex, Bsdf bsdf, BsdfSample taken, Recipient recipient) {
    const bool is_water = with_water && vertex.water_beyond != no_water;
    if (is_water && taken.passes) path.water = vertex.side > 0 ? vertex.water_beyond : no_water;
    if (with_lobes && taken.lobe == lobe_transmission && taken.passes) {
        path.flags |= path_met_glass;
        if (bsdf.ior_ratio > 0 && !is_water) path.volume = uvec2(0);
        if (bsdf.ior_ratio > 0 && !is_water && vertex.side > 0) enter_volume(vertex.material.lobes);
        return;
    }
    const bool has_density = taken.alpha > 0 && taken.lobe != lobe_transmission;
    path.flags = path.flags & ~path_lit_both_sides | path_was_reflected | (has_density ? path_was_scattered : 0) |
                 (recipient.normal == vec3(0) ? path_lit_both_sides : 0);
    path.density = has_density ? max(bsdf_density(bsdf, taken.direction), 1e-20) : 0;
    path.scattered_at = recipient.position;
    if (with_light_masks) p.paths.visibility_layers.at[slot] = vertex.visibility_layers;
    path.scattered_normal = packSnorm2x16(to_octahedron(bsdf.brdf.normal));
}

// See PathOrigin.
void note_last_throughputs() {
    if (p.bounce + 1 < most_turns) return;
    const uint first = slot * sums_per_path + (p.bounce == most_turns ? kind_count : 0);
    for (uint channel = 0; channel < 3; ++channel) add_to_sum(first + channel, vec4(0, 0, 0, path.throughput[channel]));
}

// Returns false if the path ends here. `meets` becomes the RayFilter of its next ray.
bool scatter(PathVertex vertex, inout uint meets) {
    if (starts_at_origins()) {
        note_last_throughputs();
        if (p.bounce == most_turns) return false;
    }
    Bsdf bsdf = bsdf_at(vertex);
    const Brdf brdf = bsdf.brdf;
    complete_glossy_guide(matte_albedo(brdf) + glossy_albedo(brdf));
    if (is_stratified()) stratify_reflection(bsdf, has_smooth_lobe(brdf) ? 4 : 8);
    const Recipient recipient = Recipient(vertex.position, is_backlit(brdf) ? vec3(0) : brdf.normal);
    sample_lights(vertex, bsdf, recipient, is_mirror_or_clear(vertex, brdf));

    BsdfSample taken = sample_bsdf(bsdf, path.choice, random_for(use_direction), is_stratified() ? 4 : 0);
    if (!path_has(path_is_guided)) {
        path.flags |= path_showed_highlights;
    } else if (taken.lobe != lobe_transmission) {
        path.flags &= ~path_showed_highlights;
    }
    guide_denoiser(vertex, brdf, taken);
    const bool goes_straight = with_lobes && taken.lobe == lobe_transmission && bsdf.ior_ratio == 0 && taken.alpha == 0;
    if (!goes_straight && !settle_side(vertex, taken)) return false;
    path.throughput *= taken.weight;
    note_lobe(vertex, bsdf, taken, recipient);
    if (goes_straight) {
        ray.start = vertex.distance;
        return true;
    }
    if (path.flags / path_one_turn == most_turns) return false;
    path.flags += path_one_turn;
    // A wide lobe averages over much, so coarse mips serve it.
    path.cone = vec2(cone_width(vertex.distance), max(path.cone.y, 0.1 * taken.alpha));
    path.travelled += vertex.distance;
    path.flags &= ~path_follows_pixel;
    ray = PathRay(origin_toward(vertex, taken.direction), 0, taken.direction, unlimited_distance);
    // What casts no shadow does not block the sky either, but it still shows in mirrors.
    if (taken.lobe != lobe_transmission || meets == meets_translucent)
        meets = taken.lobe >= lobe_diffuse ? meets_casters : meets_all;
    return true;
}

#endif
