// The labels of a point, in the units that users get, whether a pixel or a beam has found it.
#ifndef ORIEL_RENDER_OUTPUT_LABELS_GLSL
#define ORIEL_RENDER_OUTPUT_LABELS_GLSL

#include "render/core/color.glsl"
#include "render/core/view.glsl"
#include "render/output/output_data.h"

struct LabelledPoint {
    uint id;
    float depth;
    vec3 position;  // from the view's origin
    vec3 ray;       // the unit direction in which it was found
    vec3 normal;
    vec3 albedo;
    float roughness;
    float metallic;
    vec3 in_object;  // only for a beam
};

vec3 numbers_of(uint label, ViewRow view, LabelledPoint point) {
    if (label == label_depth) return vec3(point.depth);
    if (label == label_normal) return point.normal;
    if (label == label_albedo) return point.albedo;
    if (label == label_roughness) return vec3(point.roughness);
    if (label == label_metallic) return vec3(point.metallic);
    if (label == label_position) return absolute_position(view, point.position);
    if (label == label_object_position) return point.in_object;
    if (label == label_camera_normal) return point.normal * view_axes(view);
    return vec3(min(luminance_of(point.albedo) * abs(dot(point.normal, point.ray)), 1));
}

// Of any label that has no pass of its own.
uvec3 label_words(uint label, ViewRow view, LabelledPoint point) {
    return label == label_ids ? uvec3(point.id) : floatBitsToUint(numbers_of(label, view, point));
}

#endif
