// What the passes after lighting share about colour.
#ifndef ORIEL_RENDER_POST_COLOR_GLSL
#define ORIEL_RENDER_POST_COLOR_GLSL

#include "render/core/color_data.h"

// Of a half float.
const float largest_half = 65504;

float peak_of(vec3 color) {
    return max(max(color.r, color.g), color.b);
}

// A channel that is negative, infinite or not a number becomes 0. It goes by the bits, which no compiler may assume
// away.
vec4 finite_or_black(vec4 color) {
    const uint infinity = 0x7f800000;
    return mix(vec4(0), color, lessThan(floatBitsToUint(color), uvec4(infinity)));
}

// lavapipe reads a uniform address even in a short branch that no lane takes, so a null one needs a stand-in. Call
// this outside any test of that address, within which the compiler would drop the stand-in.
Exposure exposure_in(Exposures exposures, uint index, Views stand_in) {
    return Exposures(uint64_t(exposures) != 0 ? uint64_t(exposures) : uint64_t(stand_in)).at[index];
}

// What turns a texel of the HDR image into exposed light, in which 1 is white.
float display_scale(Exposures exposures, Views views, uint view_index) {
    const float gain = exposure_in(exposures, view_index, views).gain;
    return uint64_t(exposures) == 0 ? 1 : gain / views.at[view_index].exposure;
}

float luminance_of(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 straight(vec4 premultiplied) {
    return premultiplied.a > 0 ? premultiplied.rgb / premultiplied.a : vec3(0);
}

vec3 to_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, linear * 12.92, lessThanEqual(linear, vec3(0.0031308)));
}

vec3 from_srgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

// Linear and premultiplied, from sRGB with straight alpha.
vec4 light_of(vec4 encoded) {
    return vec4(from_srgb(encoded.rgb), 1) * encoded.a;
}

#endif
