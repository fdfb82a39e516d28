// What the code of a material graph may use (asset/material_graph/). That code is the body of one of the functions of
// generated.glsl. A name that ends in _right or _down is a change from one pixel to the next; at a vertex, it is 0.
#ifndef ORIEL_RENDER_GRAPH_NODES_GLSL
#define ORIEL_RENDER_GRAPH_NODES_GLSL

#include "gpu/heap.glsl"
#include "render/core/directions.glsl"
#include "render/core/material_sample.glsl"
#include "render/core/noise.glsl"
#include "render/scene/graph/voronoi.glsl"
#include "render/scene/scene_data.h"

// What is the same all over an instance.
struct GraphInstance {
    uint64_t values;  // its material's parameters, and then its textures
    float reach;
    float scale;
    vec3 origin;
    float random;
    vec4 data;
};

struct GraphPoint {
    GraphInstance instance;
    float time;
    vec3 position, position_right, position_down;  // in the world
    vec3 object_position, object_position_right, object_position_down;
    vec3 normal, normal_right, normal_down;
    vec2 uv0, uv0_right, uv0_down;
    vec2 uv1, uv1_right, uv1_down;
    vec4 color, color_right, color_down;
    vec3 to_eye;
    mat2x3 frame;  // the directions of a normal map's x and y
    float side;    // -1 where the inside is seen
};

SHARED_POINTER(GraphValues, vec4, 16)

vec4 graph_parameter(GraphPoint point, uint index) {
    return GraphValues(point.instance.values).at[index];
}

// In texture widths. Coarser mips have too few texels to hold a leaf's share of its card, and would thin a forest.
const float largest_mask_footprint = 1.0 / 64;

// What an alpha test multiplies its gradients by.
float mask_sharpening(vec2 right, vec2 down) {
    return largest_mask_footprint / max(max(length(right), length(down)), largest_mask_footprint);
}

vec4 graph_footprint(vec2 right, vec2 down, bool is_mask) {
    return vec4(right, down) * (is_mask ? mask_sharpening(right, down) : 1);
}

// For any size of vector.
#define graph_ease(share) smoothstep(0, 1, share)
#define graph_ease_slope(share) (6 * clamp(share, 0, 1) * (1 - clamp(share, 0, 1)))

// The slope of clamp(share, 0, 1).
float graph_clamp_slope(float share) {
    return share >= 0 && share < 1 ? 1 : 0;
}

// The share of unpolarized light that a smooth dielectric reflects, by Fresnel's equations.
float graph_fresnel(float ior, vec3 normal, vec3 view) {
    const float cosine = min(abs(dot(unit_or(normal, vec3(0)), unit_or(view, vec3(0)))), 1);
    const float squared = ior * ior - 1 + cosine * cosine;
    if (squared <= 0) return 1;
    const float refracted = sqrt(squared);  // the cosine inside, times the index
    const vec2 incident = vec2(1, ior * ior) * cosine;
    const vec2 amplitudes = (incident - refracted) / (incident + refracted);
    return dot(amplitudes, amplitudes) / 2;
}

// `index` counts the parameters too.
vec4 graph_texture(GraphPoint point, uint index, vec2 uv, vec2 right, vec2 down) {
    const uint image = Words(point.instance.values).at[index * 4];
    const uint filtering = Words(point.instance.values).at[index * 4 + 1];
    if (image == no_texture) return vec4(1);
    return textureGrad(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[nonuniformEXT(filtering)])), uv,
                       right, down);
}

vec3 graph_normal_map(GraphPoint point, vec3 texel, float scale) {
    const vec3 bump = texel * 2 - 1;
    return unit_or(point.frame * (bump.xy * scale) + point.normal * bump.z, point.normal);
}

// Tilts a normal by how a height in metres changes across the pixel. Mikkelsen 2010, "Bump mapping unparametrized
// surfaces on the GPU".
vec3 graph_bump(GraphPoint point, vec3 normal, float rise_right, float rise_down) {
    const float pixel = max(length(point.position_right) + length(point.position_down), 1e-30);
    const vec3 across_down = cross(point.position_down / pixel, normal);
    const vec3 across_right = cross(normal, point.position_right / pixel);
    const float area = dot(point.position_right, across_down);
    return unit_or(normal * abs(area) - sign(area) * (across_down * rise_right + across_right * rise_down), normal);
}

// Users' arithmetic may give anything. What is not a number becomes the lower bound.
float graph_bounded(float value, float low, float high) {
    return value > low ? min(value, high) : low;
}

vec3 graph_bounded(vec3 value, float low, float high) {
    return mix(vec3(low), min(value, high), greaterThan(value, vec3(low)));
}

vec3 graph_direction(vec3 value, vec3 otherwise) {
    return all(lessThan(abs(value), vec3(1e38))) ? unit_or(value, otherwise) : otherwise;
}

#include "render/scene/graph/generated.glsl"

#endif
