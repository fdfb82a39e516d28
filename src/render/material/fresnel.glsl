// How much light a smooth boundary reflects.
#ifndef ORIEL_RENDER_MATERIAL_FRESNEL_GLSL
#define ORIEL_RENDER_MATERIAL_FRESNEL_GLSL

// Schlick's.
float fresnel_weight(float cosine) {
    const float tilt = 1 - clamp(cosine, 0, 1);
    return tilt * tilt * tilt * tilt * tilt;
}

// Of a boundary between two indices of refraction, head on.
vec3 reflectance_between(vec3 one, float other) {
    const vec3 amplitude = (one - other) / (one + other);
    return amplitude * amplitude;
}

// Fresnel's, of unpolarized light. `ratio` is the index of refraction beyond the boundary over that before it.
float reflectance(float cosine, float ratio) {
    const float squared = ratio * ratio + cosine * cosine - 1;
    if (squared <= 0) return 1;
    const float root = sqrt(squared);
    const vec2 cosines = cosine * vec2(1, ratio * ratio);
    const vec2 amplitudes = (cosines - root) / (cosines + root);
    return dot(amplitudes, amplitudes) / 2;
}

#endif
