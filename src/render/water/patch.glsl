// The surface of water where a ray meets it, and what its waves do to sunlight.
#ifndef ORIEL_RENDER_WATER_PATCH_GLSL
#define ORIEL_RENDER_WATER_PATCH_GLSL

#include "render/water/patterns.glsl"
#include "render/water/span.glsl"

const vec3 foam_color = vec3(0.85);
// GGX has far longer tails than the slopes of waves do, so it gets only this much of their mean square.
const float glint_slope_share = 0.5;

// The surface under a pixel.
struct Patch {
    vec3 position;
    float pixel_metres;  // the side of a square as large as what the pixel covers
    Swell swell;
    vec3 normal;       // toward the eye's side
    vec3 seen_normal;  // the mean of the facets that are seen: at a glance, those that face away are hidden
};

// `width` is that of the pixel there, in metres.
Patch patch_on(Waves waves, WaterBody body, vec3 position, vec3 direction, float width, bool from_above) {
    Patch here;
    here.position = position;
    const float glance = max(abs(descent_in(body, direction)), max(0.5 * body.slope, 1e-4));
    here.pixel_metres = width * inversesqrt(glance);
    const float ripples = gust_at(body, position.xz, here.pixel_metres);
    here.swell = swell_at(waves, body, position.xz, Footprint(direction.xz * width / glance, width), ripples);
    here.normal = normalize(vec3(-here.swell.slope.x, 1, -here.swell.slope.y)) * (from_above ? 1 : -1);
    here.normal = normalize(here.normal - direction * max(dot(here.normal, direction) + 0.1 * glance, 0));
    const float variance = here.swell.lost / 2;
    const float cosine = dot(here.normal, direction);
    here.seen_normal =
        normalize(here.normal - direction * variance * inversesqrt(cosine * cosine + 0.64 * variance + 1e-12));
    return here;
}

// Curved waves gather the sun's rays as lenses do: by the inverse of how much they shrink a patch of the bed.
float caustic_gain(Waves waves, WaterBody body, vec3 to_sun, vec3 bed, float depth, float pixel_metres) {
    const vec3 sunray = refract(-to_sun, vec3(0, 1, 0), 1 / water_ior);
    const float lever = depth / -sunray.y * (1 - 1 / water_ior);
    // Waves that focus far above the bed only blur it.
    const float focus = 0.3 * lever * body.slope;
    // The bright lines are several times finer than the waves that draw them.
    const float blur = max(focus, 3 * pixel_metres);
    const vec2 entry = bed.xz + sunray.xz * depth / sunray.y;
    const vec3 bending = swell_at(waves, body, entry, Footprint(vec2(0), blur), 1).curvature * lever;
    const float area = (1 + bending.x) * (1 + bending.z) - bending.y * bending.y;
    const float softness = 0.1 + 4 * pixel_metres / blur * min(pixel_metres / blur, 0.3);
    return sqrt((1 + softness) / (area * area + softness));
}

// The share of the daylight on the surface that a ray gathers from the water. It begins `depth` down, and sinks by
// `descent` for each metre. Straight down into deep water, that is the body's colour.
vec3 scattered_share(WaterBody body, float depth, float descent, float path) {
    const vec3 rate = body.extinction * max(1 + descent, 1e-3);
    return body.color * 2 * exp(-body.extinction * depth) * (1 - exp(-rate * path)) / max(1 + descent, 1e-3);
}

#endif
