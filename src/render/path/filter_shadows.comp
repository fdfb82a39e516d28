// Follows a shadow ray through each translucent surface in turn, and through its lamp's housing. The ray is tinted,
// but not bent, so that a room is lit through its panes.
#version 460
#include "render/path/path_records.glsl"

const bool stops_at_blocker = false;

#include "render/path/housing.glsl"
#include "render/path/material_at.glsl"
#include "render/ray/traverse.glsl"

const uint most_layers = 256;

bool lies_within(Triangle triangle, mat2x3 box) {
    bool within = true;
    for (int corner = 0; corner < 3; ++corner) {
        const vec3 position = displace(triangle.placement, triangle.object[corner], triangle.offsets[corner]);
        within = within && clamp(position, box[0], box[1]) == position;
    }
    return within;
}

// `gap` is the ray's way from the surface before.
vec3 transmittance(ViewRow view, ShadowRay ray, Triangle triangle, float gap) {
    const uint flags = triangle.placement.flags;
    if (has_flag(flags, instance_shadowless) || (has_housing(ray) && lies_within(triangle, housing_box(ray))))
        return vec3(1);
    if (!with_translucency || !has_flag(flags, instance_translucent)) return vec3(0);
    SurfacePoint hit =
        two_sided_point(triangle, weights_on_ray(triangle, ray.origin, ray.direction, 0), ray.direction, 1);
    const MaterialSample evaluated = evaluate(p.rays.scene, hit, view, master_in(flags), with_lobes);
    const MaterialRecord material = p.rays.scene.materials.at[triangle.placement.material];
    const float untouched = untouched_share(material, coverage_of(material, evaluated.alpha));
    if (!with_lobes || !evaluated.surface.lit) return vec3(untouched);
    // A ray leaves a pane at the angle at which it came.
    vec3 through =
        make_bsdf(evaluated.surface, evaluated.lobes, -ray.direction, 1, p.light.brdf_table).brdf.transmitted;
    if (is_volume(evaluated) && hit.side < 0) {
        const float ior = evaluated.lobes.ior > 0 ? evaluated.lobes.ior : 1000;
        const float cosine = abs(dot(hit.normal, ray.direction));
        const float bent_cosine = sqrt(1 - (1 - cosine * cosine) / (ior * ior));
        through *= exp(-evaluated.lobes.attenuation * gap * cosine / max(bent_cosine, 1e-6));
    }
    return untouched + (1 - untouched) * through;
}

void main() {
    if (thread_index() >= queue_length(p.work)) return;
    const uint entry = Words(p.work.items).at[thread_index()];
    const ShadowRay ray = load_shadow_ray(p.shadows, slot_in(entry));
    const uint view_index = view_of_slot(ray.sum / sums_per_path);
    const ViewRow view = p.rays.views.at[view_index];
    const bool crosses_translucent = entry >> queued_filter_shift != 0;
    float start = has_housing(ray) && !crosses_translucent ? distance_to_housing(ray) : 0;
    vec3 light = ray.light;
    for (uint layer = 0; layer < most_layers && light != vec3(0); ++layer) {
        const TracedHit hit = trace(ray_in_view(view_index, ray.origin, ray.direction, vec2(start, ray.end),
                                                has_housing(ray) ? meets_casters : meets_translucent));
        if (hit.instance == no_instance) break;
        light *= transmittance(view, ray, fetch_referenced(p.rays.scene, view, hit.instance, hit.reference),
                               hit.distance - start);
        start = hit.distance;
    }
    add_to_sum(ray.sum, light);
}
