// What the passes of the denoiser share. It is an edge-avoiding a-trous filter, after Schied and others 2017,
// "Spatiotemporal variance-guided filtering", over light that has been divided by its albedo.
#ifndef ORIEL_RENDER_PATH_DENOISE_GLSL
#define ORIEL_RENDER_PATH_DENOISE_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/path/film.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    FilterFilmParameters p;
};

ivec2 picture_size() {
    return p.views.at[gl_WorkGroupID.z].size;
}

bool is_in_picture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(picture_size())));
}

uint index_of(ivec2 pixel) {
    return film_index(p.film, gl_WorkGroupID.z, picture_size(), clamp(pixel, ivec2(0), picture_size() - 1));
}

vec3 trust_at(uint index) {
    return unpackUnorm4x8(p.trust.at[index]).xyz;
}

// A pixel's surface, as its neighbours are compared with it.
struct Shape {
    vec3 normal;     // shorter than 1 where the pixel holds many
    float nearness;  // over a plane, this changes almost evenly from pixel to pixel
    vec2 slope;      // of the nearness
};

Shape shape_at(ivec2 pixel) {
    const vec4 own = p.shapes.at[index_of(pixel)];
    const vec2 before =
        own.w - vec2(p.shapes.at[index_of(pixel - ivec2(1, 0))].w, p.shapes.at[index_of(pixel - ivec2(0, 1))].w);
    const vec2 after =
        vec2(p.shapes.at[index_of(pixel + ivec2(1, 0))].w, p.shapes.at[index_of(pixel + ivec2(0, 1))].w) - own.w;
    // The gentler side does not cross an outline.
    return Shape(own.xyz, own.w, mix(before, after, lessThan(abs(after), abs(before))));
}

// From 0, for a pixel that shows the same surface, upward.
float shape_distance(Shape shape, vec4 other, ivec2 offset) {
    // Normals that vary within the pixels, as in foliage, tell less.
    const float disorder = max(2 - dot(shape.normal, shape.normal) - dot(other.xyz, other.xyz), 0);
    const vec3 turn = shape.normal - other.xyz;
    const float expected = dot(shape.slope, offset);
    const float tolerance = shape.nearness * (0.01 + 0.1 * disorder) + 0.5 * dot(abs(shape.slope), abs(offset));
    return dot(turn, turn) / (0.03 + 0.5 * disorder) + abs(other.w - shape.nearness - expected) / tolerance;
}

#endif
