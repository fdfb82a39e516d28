// The light within the water. The shader declares `p`, as ShadeWaterParameters.
#ifndef ORIEL_RENDER_WATER_MEDIUM_GLSL
#define ORIEL_RENDER_WATER_MEDIUM_GLSL

#include "render/gbuffer/gbuffer.glsl"
#include "render/water/daylight.glsl"
#include "render/water/reflection.glsl"
#include "render/water/waves.glsl"

// A pixel that sees water.
struct Wet {
    ViewRow view;
    uint view_index;
    ivec2 pixel;
    MediaRay ray;
    WaterSpan span;
    WaterBody body;
    Daylight day;
};

// What a pixel's picture shows beyond the water, without the air, and with the light that is left down there.
vec4 bed_at(Wet wet, ivec2 pixel) {
    const ViewRow view = wet.view;
    const vec4 seen = picture_at(view, pixel);
    const float stored = depth_at(p.screen, view, pixel);
    if (stored == 0) return seen;
    vec3 light = seen.rgb;
    if (with_media) {
        const Haze haze = haze_to(p.light.media, view, wet.view_index, pixel, view_distance(view, stored));
        light = max(light - haze.light * view.exposure, 0) / max(haze.through, 0.02);
    }
    const MediaRay ray = media_ray(view, pixel);
    const float way = way_to(view, ray, stored);
    const vec3 bed = point_on(ray, way);
    const float depth = depth_in(wet.body, bed);
    if (depth <= 0 || p.water.spans.at[pixel_index(view, pixel)].leave < way * 0.9999) return vec4(light, seen.a);

    const Surface surface = load_surface(p.gbuffer, view.atlas_offset + pixel);
    vec3 left = exp(-wet.body.extinction * depth);
    const vec3 sun = wet.day.sun * max(dot(surface.normal, wet.day.to_sun), 0) / pi;
    if (surface.lit && wet.body.caustics > 0 && wet.body.reach > 0 && brightest(sun * left) > 0.02 * brightest(sun)) {
        // What is brighter than the sky alone would make it lies in the sun.
        const vec3 sunlit = clamp(light / max(surface.base_color * view.exposure, 1e-20) - wet.day.sky, vec3(0), sun);
        const float pixel_metres = pixel_size(view, view_distance(view, stored)) * max(view.gradient_scale, 0.6) *
                                   inversesqrt(max(abs(dot(surface.normal, ray.direction)), 0.02));
        const float gain = caustic_gain(p.water.waves, wet.body, wet.day.to_sun, bed, depth, pixel_metres);
        left *= 1 + (gain - 1) * wet.body.caustics * sunlit / max(sunlit + wet.day.sky, 1e-20);
    }
    const vec3 own = surface.lit ? min(surface.emission * view.exposure, light) : light;
    return vec4(own + (light - own) * left, seen.a);
}

// `place`, if the picture shows water like the pixel's own there; else that pixel.
ivec2 wet_pixel_near(Wet wet, vec2 place) {
    const ivec2 pixel = pixel_at(wet.view, place);
    const WaterSpan span = p.water.spans.at[pixel_index(wet.view, pixel)];
    return span.flags == wet.span.flags && span.leave > wet.span.enter ? pixel : wet.pixel;
}

#endif
