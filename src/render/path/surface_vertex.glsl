// The vertex of a path on a triangle: the one that its ray has met, or that its pixel shows.
#ifndef ORIEL_RENDER_PATH_SURFACE_VERTEX_GLSL
#define ORIEL_RENDER_PATH_SURFACE_VERTEX_GLSL

#include "render/decal/apply.glsl"
#include "render/path/found_light.glsl"
#include "render/path/material_at.glsl"
#include "render/path/path_media.glsl"
#include "render/ray/bvh.glsl"
#include "render/visibility/pixel_point.glsl"

// Of the magnitudes that go into a position.
const float position_rounding = 2e-6;
// The rasterizer snaps vertices, so a pixel's surface may lie a little behind another that meets it.
const float retreat_pixels = 1.0 / 16;

struct PathHit {
    TracedHit traced;
    uint64_t cluster;  // only of the pixel's own surface; otherwise 0
};

PathHit find_hit() {
    const TracedHit traced = p.paths.hits.at[slot];
    if (traced.instance != no_instance) return PathHit(traced, 0);
    const uvec2 words = path_has(path_follows_pixel) ? p.visibility.at[pixel_index(view, pixel)] : uvec2(0);
    if (words.y == 0) return PathHit(TracedHit(unlimited_distance, no_instance, 0, 0), 0);
    const VisibleCluster visible = p.visible.at[slot_of(words.x)];
    return PathHit(TracedHit(ray.end, visible.instance, triangle_of(words.x), 0), visible.address);
}

// A light is read at its finest mip, as shadow rays read it.
Weights weights_of(PathHit found, Triangle triangle, bool emits) {
    if (found.cluster != 0) return along_whole_line(weights_at(triangle.clip, view, pixel), triangle.kept);
    const float width = emits && path.density > 0 ? 0 : cone_width(found.traced.distance);
    return weights_on_ray(triangle, ray.origin, ray.direction, width);
}

void place_vertex(inout PathVertex vertex, PathHit found, SurfacePoint hit) {
    Triangle triangle = hit.triangle;
    const InstanceInView placement = triangle.placement;
    const bool is_of_pixel = found.cluster != 0;
    const vec3 corner = displace(placement, triangle.object[0], triangle.offsets[0]);
    const vec3 face = unit_or(cross(hit.edges[0], hit.edges[1]), ray.direction);
    vertex.geometric = dot(face, ray.direction) > 0 ? -face : face;
    vertex.distance = found.traced.distance;
    // A point along the ray is precise even on a triangle that is kilometres wide.
    const vec3 point = is_of_pixel ? corner + hit.edges * hit.weights.at.yz : point_on_ray(vertex.distance);
    vertex.position = point - vertex.geometric * dot(vertex.geometric, point - corner);

    const mat3 linear = linear_part(placement);
    const vec3 reach = max(max(abs(triangle.object[0]), abs(triangle.object[1])), abs(triangle.object[2]));
    const vec3 magnitude =
        mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * reach + abs(place(placement, vec3(0))) + abs(point);
    // The low part of the view's origin is added to that of every ray.
    vertex.clearance = position_rounding * dot(abs(vertex.geometric), magnitude + abs(view.origin_low)) +
                       1e-7 * largest_of(abs(point));
    // Rays meet the source triangles, of which the rasterizer may have drawn a simpler version.
    vertex.clearance += triangle.cluster.header.lod_error * placement.scale;
    if (any_graph_offset) vertex.clearance += 1e-4 * placement.graph.reach;
    const float retreat = is_of_pixel ? retreat_pixels * pixel_size(view, dot(point, view.forward))
                                      : 4 * position_rounding * largest_of(abs(ray.origin) + abs(point));
    vertex.retreat = -ray.direction * min(retreat, (vertex.distance - ray.start) / 2);
    vertex.bulge = bulge_of(hit) * placement.scale;
    vertex.side = hit.side;
    vertex.water_beyond = no_water;
    vertex.glitter = 1;
    if (with_light_masks) vertex.visibility_layers = visibility_layers_of(p.rays.scene, placement);
}

// What becomes of a path at a surface.
const uint path_ends = 0;
const uint path_goes_straight = 1;
const uint path_scatters = 2;

// Adds the light that the surface gives off.
uint meet_surface(PathHit found, inout PathVertex vertex) {
    const InstanceInView placement = fetch_instance(p.rays.scene, view, found.traced.instance);
    if (!path_has(path_was_reflected) && is_masked_out(p.rays.scene, view, placement)) return path_goes_straight;
    const uint reference = found.traced.reference;
    const uint64_t cluster =
        found.cluster != 0 ? found.cluster : cluster_of(p.rays.scene.meshes.at[placement.mesh].root, reference);
    Triangle triangle = fetch_triangle(view, placement, cluster, reference % cluster_max_triangles);
    const MaterialRecord material = p.rays.scene.materials.at[placement.material];
    SurfacePoint hit = two_sided_point(triangle, weights_of(found, triangle, has_flag(material.flags, material_emits)),
                                       ray.direction, view.gradient_scale);
    const uint master = master_in(placement.flags);
    vertex.material = evaluate_any(p.rays.scene, hit, view, master, with_lobes, with_terrain);
    if (has_flag(material.flags, material_mirrors)) {
        vertex.material.surface =
            Surface(material.base_color.rgb, 1, hit.normal * hit.side, 0, 1, vec3(0), true, false);
        apply_tint(p.rays.scene, placement, vertex.material);
    }
    if (with_decals && found.cluster != 0) apply_decals(p.decals, view.atlas_offset + pixel, vertex.material.surface);
    place_vertex(vertex, found, hit);
    const bool is_two_sided = has_flag(placement.flags, instance_double_sided);
    vertex.is_sheet =
        is_two_sided && (has_flag(placement.flags, instance_masked) || vertex.material.lobes.diffuse_transmission > 0);
    pass_volume(vertex.distance, is_volume(vertex.material) && hit.side < 0);

    const bool is_translucent = with_translucency && has_flag(placement.flags, instance_translucent);
    const bool shows_back = hit.side < 0 && !is_two_sided && found.cluster == 0;
    // As the rasterizer does, the camera sees through the back of a translucent surface.
    if (is_translucent && shows_back && !path_has(path_was_reflected) &&
        (!is_volume(vertex.material) || path_has(path_follows_pixel))) {
        return path_goes_straight;
    }
    const Surface surface = vertex.material.surface;
    const float coverage = is_translucent ? coverage_of(material, vertex.material.alpha) : 1;
    vec3 glow = surface.lit ? vec3(0) : surface.base_color;
    if (surface.emission != vec3(0) && !shows_back) {
        const float coat = path.density == 0 ? dielectric_reflectance * vertex.material.lobes.clearcoat : 0;
        glow += surface.emission * (1 - coat) * weight_of_emission(hit, reference, vertex.position);
    }
    add_light(kind_lamp, glow * coverage);
    if (is_translucent) {
        const float untouched = untouched_share(material, coverage);
        if (untouched > 0 && take_branch(vec3(untouched), vec3(surface.lit ? 1 - untouched : 0)))
            return path_goes_straight;
    }
    return surface.lit ? path_scatters : path_ends;
}

#endif
