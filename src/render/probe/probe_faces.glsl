// The six pictures of a probe, in its own axes.
#ifndef ORIEL_RENDER_AMBIENT_PROBE_FACES_GLSL
#define ORIEL_RENDER_AMBIENT_PROBE_FACES_GLSL

#include "gpu/heap.glsl"
#include "render/core/directions.glsl"
#include "render/probe/probe_data.h"

layout(push_constant, scalar) uniform Push {
    ConvolveParameters p;
};

// Columns: right, down and forward. convolve.cpp turns its views likewise.
mat3 face_axes(uint face) {
    const vec3 axis = vec3(equal(uvec3(face / 2), uvec3(0, 1, 2)));
    const vec3 forward = face % 2 == 0 ? axis : -axis;
    return mat3(cross(axis.zxy, forward), axis.zxy, forward);
}

// Bilinear. `place` runs from -1 to 1.
vec3 sample_face(uint face, vec2 place) {
    const int side = p.faces.at[face].size.x;
    const uint first = p.faces.at[face].first_pixel;
    const uint pitch = p.faces.at[face].row_pitch;
    const vec2 point = clamp((place + 1) * side / 2 - 0.5, 0, side - 1);
    const ivec2 low = min(ivec2(point), side - 2);
    const vec2 share = point - low;
    const uint index = first + low.y * pitch + low.x;
    return mix(mix(p.linear.at[index].rgb, p.linear.at[index + 1].rgb, share.x),
               mix(p.linear.at[index + pitch].rgb, p.linear.at[index + pitch + 1].rgb, share.x), share.y);
}

vec3 map_direction(vec2 texel, uint steps) {
    return from_octahedron(clamp(texel / steps * 2 - 1, -1, 1));
}

#endif
