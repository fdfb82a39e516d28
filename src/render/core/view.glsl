// Pixels, rays and depths of a view. A per-pixel pass has a thread for each (x, y, view) and skips those outside.
#ifndef ORIEL_RENDER_VIEW_GLSL
#define ORIEL_RENDER_VIEW_GLSL

#include "render/core/view_data.h"

bool contains(ViewRow view, ivec2 pixel) {
    return all(lessThan(pixel, view.size));
}

// Where a pixel lies in a per-pixel buffer.
uint pixel_index(ViewRow view, ivec2 pixel) {
    return view.first_pixel + pixel.y * view.row_pitch + pixel.x;
}

uint pack_pixel(ivec2 pixel) {
    return uint(pixel.x | pixel.y << 16);
}
ivec2 unpack_pixel(uint bits) {
    return ivec2(bits & 0xffff, bits >> 16);
}

// Metres along the view's axis, from a stored depth.
float view_distance(ViewRow view, float depth) {
    const vec2 terms = view.depth_terms;
    return view.orthographic != 0 ? terms.x - depth * terms.y : terms.x / (depth + terms.y);
}

// The width of a pixel in metres, some way along the view's axis.
float pixel_size(ViewRow view, float ahead) {
    return (view.orthographic != 0 ? 1 : ahead) / view.pixels_per_metre;
}

vec3 plane_point(ViewRow view, ivec2 pixel) {
    return view.plane_corner + float(pixel.x) * view.plane_right + float(pixel.y) * view.plane_down;
}

// The unit direction of the ray through a pixel's sample.
vec3 ray_direction(ViewRow view, ivec2 pixel) {
    return view.orthographic != 0 ? view.forward : normalize(plane_point(view, pixel));
}

vec3 point_ahead(ViewRow view, ivec2 pixel, float ahead) {
    const vec3 point = plane_point(view, pixel);
    return view.orthographic != 0 ? point + view.forward * ahead : point * ahead;
}

vec3 world_position(ViewRow view, ivec2 pixel, float depth) {
    return point_ahead(view, pixel, view_distance(view, depth));
}

// A position held in high and low parts, relative to the view's origin.
vec3 from_origin(ViewRow view, vec3 high, vec3 low) {
    precise vec3 offset = (high - view.origin_high) + (low - view.origin_low);
    return offset;
}

// The reverse, rounded to a float.
vec3 absolute_position(ViewRow view, vec3 position) {
    precise vec3 point = view.origin_high + (view.origin_low + position);
    return point;
}

// Its columns are the view's axes: right, down and ahead.
mat3 view_axes(ViewRow view) {
    return mat3(normalize(view.plane_right), normalize(view.plane_down), view.forward);
}

// Every operation is spelled out, so that each shader that transforms a vertex gets the same bits.
float transform_row(vec4 row, vec3 point) {
    precise float result = fma(row.x, point.x, fma(row.y, point.y, fma(row.z, point.z, row.w)));
    return result;
}

vec4 project(Projection rows, vec3 point) {
    return vec4(transform_row(rows.x, point), transform_row(rows.y, point), transform_row(rows.z, point),
                transform_row(rows.w, point));
}

vec4 project_direction(Projection rows, vec3 direction) {
    return direction * mat4x3(rows.x.xyz, rows.y.xyz, rows.z.xyz, rows.w.xyz);
}

#endif
