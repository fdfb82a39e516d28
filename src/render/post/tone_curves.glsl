// Curves from exposed scene light to display light. Both are linear Rec. 709.
#ifndef ORIEL_RENDER_TONEMAP_GLSL
#define ORIEL_RENDER_TONEMAP_GLSL

#include "render/post/post_data.h"

// Khronos PBR Neutral: takes away a dielectric's reflection, so that base colours show as they are, and compresses and
// whitens only what is brighter.
vec3 pbr_neutral(vec3 color) {
    const float reflection = 0.04;
    const float knee = 0.8 - reflection;
    const float whitening = 0.15;

    const float darkest = min(min(color.r, color.g), min(color.b, 2 * reflection));
    color -= darkest - darkest * darkest / (4 * reflection);
    const float peak = max(color.r, max(color.g, color.b));
    if (peak <= knee) return color;
    const float compressed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    return mix(vec3(compressed), color * (compressed / peak), 1 / (1 + whitening * (peak - compressed)));
}

// Stephen Hill's fit of the ACES reference and output transforms, with the gain of 1 / 0.6 that glTF viewers use.
vec3 aces(vec3 color) {
    const mat3 working_from_scene = mat3(vec3(0.59719, 0.07600, 0.02840),  //
                                         vec3(0.35458, 0.90834, 0.13383),  //
                                         vec3(0.04823, 0.01566, 0.83777));
    const mat3 display_from_working = mat3(vec3(1.60475, -0.10208, -0.00327),  //
                                           vec3(-0.53108, 1.10813, -0.07276),  //
                                           vec3(-0.07367, -0.00605, 1.07602));
    const vec3 x = working_from_scene * (color / 0.6);
    return display_from_working * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Rises from 0 with slope 1, and bends so as to reach `height` at `width`.
vec3 bend(vec3 x, float width, float height, float sharpness) {
    const float limit = pow(pow(height, -sharpness) - pow(width, -sharpness), -1 / sharpness);
    return x / pow(1 + pow(max(x, 1e-6) / limit, vec3(sharpness)), vec3(1 / sharpness));
}

// Troy Sobotka's AgX: an S-curve over stops around middle grey, in primaries pulled toward white.
vec3 agx(vec3 color) {
    const mat3 inset = mat3(vec3(0.842479, 0.042328, 0.042376),  //
                            vec3(0.078434, 0.878469, 0.078434),  //
                            vec3(0.079224, 0.079166, 0.879143));
    const float middle_grey = 0.18;
    const float stops_below = 10;
    const float stops_above = 6.5;
    const float slope = 2 / (stops_below + stops_above);

    const vec3 stops = log2(max(inset * color, 1e-10) / middle_grey);
    const vec3 toe = bend(clamp(-stops, 0, stops_below) * slope, stops_below * slope, 0.5, 3.0);
    const vec3 shoulder = bend(clamp(stops, 0, stops_above) * slope, stops_above * slope, 0.5, 3.25);
    return pow(max(inverse(inset) * (0.5 - toe + shoulder), 1e-6), vec3(2.2));
}

vec3 tone_map(uint tone_operator, vec3 color) {
    color = clamp(color, 0, 65504);  // as a half float would hold it; squares stay finite
    if (tone_operator == tone_pbr_neutral) color = pbr_neutral(color);
    if (tone_operator == tone_aces) color = aces(color);
    if (tone_operator == tone_agx) color = agx(color);
    return clamp(color, 0, 1);
}

#endif
