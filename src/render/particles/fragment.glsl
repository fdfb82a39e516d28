// What a sprite shows in one pixel. The shader declares `p`, as DrawParticlesParameters.
#ifndef ORIEL_RENDER_PARTICLE_FRAGMENT_GLSL
#define ORIEL_RENDER_PARTICLE_FRAGMENT_GLSL

#include "gpu/heap.glsl"
#include "render/water/span.glsl"

// A pixel draws what lies between two distances.
bool is_within(vec2 window, float ahead) {
    return ahead >= window.x && ahead < window.y;
}

// A pixel's place in a large sprite's own plane.
vec2 place_in(Sprite sprite, SpriteShape shape, ivec2 pixel) {
    return mat2(shape.own_from_pixels) * (pixel + 0.5 - sprite.center);
}

// The quadratic B-spline, whose values at whole steps sum to 1 wherever they begin.
float speck_weight(float pixels) {
    const float outer = max(1.5 - abs(pixels), 0);
    return abs(pixels) < 0.5 ? 0.75 - pixels * pixels : outer * outer / 2;
}

// From -1 to 1. Smoke lies many puffs deep, so the hash is the least that hides its lattice.
float lumps_at(vec2 point) {
    const uvec2 strides = uvec2(0x9e3779b1, 0x85ebca77);
    const vec2 cell = floor(point);
    const vec2 share = smoothstep(0, 1, point - cell);
    const uvec2 terms = uvec2(ivec2(cell)) * strides;
    uvec4 bits = terms.x + terms.y + uvec4(0, strides, strides.x + strides.y);
    bits = (bits ^ bits >> 15) * 0xc2b2ae3d;
    const vec4 corners = uintBitsToFloat(bits >> 9 | floatBitsToUint(2.0));
    const vec2 rows = mix(corners.xz, corners.yw, share.x);
    return mix(rows.x, rows.y, share.y) - 3;
}

// The coarse lumps drift over a life and bend the fine ones, so a puff seems to churn.
float puff_at(SpriteShape shape, vec2 place) {
    const float coarse = lumps_at(place * 1.7 + shape.noise_origin + shape.life);
    const float pixel = length(shape.own_from_pixels.xy);
    return 1.1 * coarse + 0.6 * max(1 - 5 * pixel, 0) * lumps_at(place.yx * 4.3 + shape.noise_origin + 0.7 * coarse);
}

vec4 texture_at(uint image, uvec2 frames, SpriteShape shape, vec2 place) {
    const uint frame = min(uint(shape.life * frames.x * frames.y), frames.x * frames.y - 1);
    const vec2 texels = vec2(textureSize(textures[nonuniformEXT(image)], 0)) / frames;
    const float step =
        max(max(length(shape.own_from_pixels.xy * texels), length(shape.own_from_pixels.zw * texels)) / 2, 1);
    const vec2 margin = min(step / texels / 2, 0.5);  // keeps the neighbouring frames out
    const vec2 within = clamp(place / 2 + 0.5, margin, 1 - margin);
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[clamp_sampler])),
                      (within + uvec2(frame % frames.x, frame / frames.x)) / frames, log2(step));
}

// Its light, before the alpha, and that alpha. It fades toward the pixel's `opaque` distance. All threads of a group
// take the same sprite.
vec4 large_fragment(Sprite sprite, SpriteShape shape, ivec2 pixel, float opaque) {
    const vec2 place = place_in(sprite, shape, pixel);
    if (max(abs(place.x), abs(place.y)) >= 1) return vec4(0);
    vec4 color = vec4(max(sprite.light + shape.lean_light * (0.8 * dot(place, unpackHalf2x16(shape.lean))), 0),
                      sprite.alpha * smoothstep(0, 1, min((opaque - sprite.ahead) / max(shape.fade_metres, 1e-12), 1)));
    const uint image = p.emitters.at[shape.emitter].image;
    if (image != no_particle_texture)
        return color * texture_at(image, p.emitters.at[shape.emitter].frames, shape, place);
    color.a *= smoothstep(0, 1, (1 - length(place)) / shape.softness);
    const float raggedness = p.emitters.at[shape.emitter].raggedness;
    if (raggedness > 0 && color.a > 0) color.a *= max(1 + raggedness * puff_at(shape, place), 0);
    return color;
}

// The picture already holds the light of the water before a particle, so one that the water hides fades into it.
vec4 through_water(ViewRow view, ivec2 pixel, float ahead, vec4 color) {
    if (uint64_t(p.water.spans) == 0) return color;
    const WaterSpan span = p.water.spans.at[pixel_index(view, pixel)];
    if (span.flags == 0) return color;
    const MediaRay ray = media_ray(view, pixel);
    const float way = ahead * ray.stretch;
    if (way <= span.enter) return color;
    const vec3 through = exp(-p.water.bodies.at[body_of(span)].extinction * (min(way, span.leave) - span.enter));
    const float most = max(max(through.r, through.g), max(through.b, 1e-20));
    const bool has_emerged = leaves_surface(span) && way > span.leave;
    const float mirror = enters_surface(span) || has_emerged
                             ? reflectance(abs(ray.direction.y), has_emerged ? 1 / water_ior : water_ior)
                             : 0;
    return color * vec4(through / most, most * (1 - mirror));
}

#endif
