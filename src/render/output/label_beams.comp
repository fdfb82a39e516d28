// Writes the labels of the points that a lidar's beams have met.
#version 460
#include "gpu/parameters.glsl"
#include "render/output/beam.glsl"

LARGE_PARAMETERS(LabelBeamsParameters);

#include "render/material/evaluate.glsl"
#include "render/output/labels.glsl"
#include "render/output/object_position.glsl"
#include "render/path/material_at.glsl"
#include "render/ray/bvh.glsl"
#include "render/visibility/blocks.glsl"

layout(constant_id = 2) const bool with_terrain = false;
layout(constant_id = 3) const bool with_materials = false;
layout(constant_id = 4) const bool with_object_positions = false;

// In radians. It chooses the mips that a beam reads.
const float beam_divergence = 0.002;

LabelledPoint point_of_hit(ViewRow view, uint view_index, Beam beam, TracedHit traced) {
    LabelledPoint point =
        LabelledPoint(fetch_identity(p.rays.scene, traced.instance).object_id, traced.distance,
                      beam.origin + beam.direction * traced.distance, beam.direction, vec3(0), vec3(0), 0, 0, vec3(0));
    if (!with_materials && !with_object_positions) return point;
    Triangle triangle = fetch_referenced(p.rays.scene, view, traced.instance, traced.reference);
    const Weights weights = weights_on_ray(triangle, beam.origin, beam.direction, beam_divergence * traced.distance);
    if (with_object_positions) {
        point.in_object =
            object_position_of(p.rays.scene, p.objects, view_index, traced.instance, triangle.object * weights.at);
    }
    if (!with_materials) return point;
    SurfacePoint hit = two_sided_point(triangle, weights, beam.direction, 1);
    const Surface surface =
        evaluate_any(p.rays.scene, hit, view, master_in(triangle.placement.flags), false, with_terrain).surface;
    point.normal = surface.normal;
    point.albedo = surface.base_color;
    point.roughness = surface.roughness;
    point.metallic = surface.metallic;
    return point;
}

void main() {
    const PixelBlock block = own_block();
    const ViewRow view = p.rays.views.at[block.view];
    const ivec2 pixel = lane_pixel_in(block);
    if (!contains(view, pixel)) return;
    const uint index = pixel_index(view, pixel);
    const TracedHit traced = p.hits.at[index];
    const bool is_hit = traced.instance != no_instance;
    LabelledPoint point;
    if (is_hit) point = point_of_hit(view, block.view, beam_of(p.beams, view, pixel), traced);
    [[unroll]] for (uint label = label_depth; label < output_count; ++label) {
        const uint channels = p.channels[label];
        if (channels == 0) continue;
        const uvec3 words = is_hit ? label_words(label, view, point) : uvec3(0);
        [[unroll]] for (uint channel = 0; channel < 3; ++channel) {
            if (channel < channels) MutableWords(p.labels[label]).at[index * channels + channel] = words[channel];
        }
    }
}
