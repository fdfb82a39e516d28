// The closed forms of the lens models, as in proxy/lens_model.cpp. A point of a picture is given in focal lengths from
// its principal point.
#ifndef ORIEL_RENDER_OUTPUT_LENS_MODEL_GLSL
#define ORIEL_RENDER_OUTPUT_LENS_MODEL_GLSL

#include "proxy/lens_data.h"

vec2 distort(LensShape lens, vec2 point, out mat2 slope) {
    const float square = dot(point, point);
    const vec3 powers = vec3(square, square * square, square * square * square);
    const vec3 rates = vec3(1, 2 * square, 3 * square * square);  // of the powers, by the square
    const float denominator = 1 + dot(lens.denominator, powers);
    const float radial = (1 + dot(lens.radial.xyz, powers)) / denominator;
    const float growth = dot(lens.radial.xyz - radial * lens.denominator, rates) / denominator;

    const vec2 skew = lens.tangential.yx;
    const vec2 shift = skew + lens.prism.xz;
    const vec2 curve = lens.prism.yw * square;
    const float factor = radial + 2 * dot(skew, point);
    slope = mat2(factor) + 2 * (outerProduct(point, point * growth + skew) + outerProduct(shift + 2 * curve, point));
    return point * factor + (shift + curve) * square;
}

vec3 pinhole_ray(LensShape lens, vec2 goal) {
    const float rim = tan(min(lens.widest_angle, 1.57));
    vec2 point = goal * min(0.9 * rim / max(length(goal), 1e-20), 1);
    for (int step = 0; step < 20; ++step) {
        mat2 slope;
        const vec2 miss = distort(lens, point, slope) - goal;
        if (!(determinant(slope) > 0) || length(point) > rim) break;
        point -= inverse(slope) * miss;
        if (dot(miss, miss) < 1e-11 * max(dot(goal, goal), 1)) return vec3(point, 1);
    }
    return vec3(0);
}

// Vulkan lets `sin` and `cos` be off by a pixel of a large picture. This halves the angle until a short series is exact
// to a float, and doubles it again. It returns the cosine and the sine of up to a few turns.
vec2 exact_turn(float angle) {
    const int halvings = 3;
    const float small = ldexp(angle, -halvings);
    vec2 turn = vec2(1, 0);
    for (int term = 9; term > 0; --term) turn = vec2(1, 0) + vec2(-turn.y, turn.x) * (small / term);
    for (int step = 0; step < halvings; ++step) turn = vec2(turn.x * turn.x - turn.y * turn.y, 2 * turn.x * turn.y);
    return turn;
}

// The inverse of that, by a step of Newton's method from `atan`.
float exact_angle(vec2 turn) {
    if (turn == vec2(0)) return 0;
    const float rough = atan(turn.y, turn.x);
    const vec2 found = exact_turn(rough);
    return rough + (found.x * turn.y - found.y * turn.x) / dot(found, turn);
}

float fisheye_radius(LensShape lens, float angle) {
    const vec4 k = lens.radial;
    const float square = angle * angle;
    return angle * (1 + square * (k.x + square * (k.y + square * (k.z + square * k.w))));
}

vec3 fisheye_ray(LensShape lens, vec2 point) {
    const float radius = length(point);
    if (radius > fisheye_radius(lens, lens.widest_angle)) return vec3(0);
    float angle = 0;
    for (int halvings = 1; halvings <= 24; ++halvings) {
        const float wider = angle + ldexp(lens.widest_angle, -halvings);
        if (fisheye_radius(lens, wider) <= radius) angle = wider;
    }
    const vec2 turn = exact_turn(angle);
    return vec3(point * (turn.y / max(radius, 1e-20)), turn.x);
}

// The direction that a point shows, of any length. It is 0 outside the lens's image circle.
vec3 ray_through(LensShape lens, vec2 point) {
    if (lens.model == lens_pinhole) return pinhole_ray(lens, point);
    if (lens.model == lens_fisheye) return fisheye_ray(lens, point);
    const vec2 longitude = exact_turn(point.x);
    const vec2 latitude = exact_turn(point.y);
    return vec3(latitude.x * longitude.y, latitude.y, latitude.x * longitude.x);
}

// The point at which a fisheye or an equirectangular lens shows a direction.
vec2 point_by_angles(LensShape lens, vec3 ray) {
    if (lens.model == lens_equirectangular) return vec2(exact_angle(ray.zx), exact_angle(vec2(length(ray.xz), ray.y)));
    const float off_axis = length(ray.xy);
    const float angle = min(exact_angle(vec2(ray.z, off_axis)), lens.widest_angle);
    return ray.xy * (fisheye_radius(lens, angle) / max(off_axis, 1e-20));
}

#endif
