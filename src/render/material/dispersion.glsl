// KHR_materials_dispersion. A path that enters such a volume takes one wavelength, by its place from 0, which is red,
// to 1, which is violet.
#ifndef ORIEL_RENDER_MATERIAL_DISPERSION_GLSL
#define ORIEL_RENDER_MATERIAL_DISPERSION_GLSL

// Cauchy's equation, through the index at the d line and with the Abbe number 20 / `dispersion`.
float dispersed_ior(float ior, float dispersion, float place) {
    const float nanometres = mix(660, 430, place);
    return max(ior + (ior - 1) * dispersion / 20 * (523655 / (nanometres * nanometres) - 1.5168), 1);
}

// Overlapping ramps, each with a mean of 1, so that white light stays white.
vec3 color_of_wavelength(float place) {
    const float red = clamp(1.5 - 3 * place, 0, 1);
    const float blue = clamp(3 * place - 1.5, 0, 1);
    return 3 * vec3(red, 1 - red - blue, blue);
}

#endif
