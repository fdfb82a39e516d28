// Lays the water over the lit picture: its surface from above and from below, and its depths.
#version 460

#include "gpu/parameters.glsl"
#include "render/water/water_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
LARGE_PARAMETERS(ShadeWaterParameters);

#include "render/material/brdf.glsl"
#include "render/visibility/queue_append.glsl"
#include "render/water/medium.glsl"
#include "render/water/patterns.glsl"
#include "render/water/river.glsl"

const float least_glint_slope = 0.006;  // gives a glint about the sun's size
const float shore_pixels = 1.5;         // of depth, over which the surface fades in
const float longest_bent_metres = 3;    // a longer way through the water shifts the picture no more

Patch patch_at(Wet wet, float way) {
    const float width = pixel_size(wet.view, way / wet.ray.stretch) * max(wet.view.gradient_scale, 0.6);
    return patch_on(p.water.waves, wet.body, point_on(wet.ray, way), wet.ray.direction, width,
                    enters_surface(wet.span));
}

// Differs from pixel to pixel, and between the samples of a picture.
float jitter_of(Wet wet) {
    return fract(pattern_at(wet.pixel, 0).x + random_at(floatBitsToInt(wet.view.plane_corner)).x);
}

Haze exposed_air(Wet wet, float way) {
    if (!with_media) return no_haze;
    const Haze haze = haze_to(p.light.media, wet.view, wet.view_index, wet.pixel, way / wet.ray.stretch);
    return Haze(haze.light * wet.view.exposure, haze.through);
}

// Exposed, for light that comes to the surface from the sky in some direction.
vec3 through_fog(Wet wet, Patch here, vec3 direction, vec3 light) {
    if (!with_media) return light * wet.view.exposure;
    const Haze fog = fog_along(p.light.media, wet.view, wet.view_index, wet.pixel, here.position, direction, 1e9);
    return (light * fog.through + fog.light) * wet.view.exposure;
}

void leave_to_ray(Wet wet, Patch here, vec3 direction, float alpha, vec3 weight, vec3 sky) {
    uint index;
    if (!reserve_one(p.fallback, brightest(weight) > 0.01, index)) return;
    ReflectionRays(p.fallback.items).at[index] =
        ReflectionRay(here.position, wet.view_index | reflection_replaces_sky, direction,
                      pack_pixel(wet.view.atlas_offset + wet.pixel), weight, alpha, sky, 0);
}

// `share` is what the pixel takes of it.
vec3 mirrored_light(Wet wet, Patch here, Haze haze, float share) {
    vec3 direction = reflect(wet.ray.direction, here.seen_normal);
    direction.y = abs(direction.y);  // what goes down meets the next wave
    const float deviation = sqrt(2 * here.swell.lost);
    // A lobe is flat at a glance, and none of it lies below the horizon.
    const float alpha = min(deviation / 2, direction.y / 3 + 0.005);
    const vec3 sky = through_fog(wet, here, direction, radiance_from(wet.day.around, direction, alpha));
    if (p.traces == 0) return sky;
    const Mirrored mirrored =
        follow_mirrored(wet.view, wet.view_index, here.position, direction, min(deviation, 0.6 * direction.y));
    float sky_share;
    const vec3 light = gather_mirrored(wet.view, mirrored, sky, haze, jitter_of(wet), sky_share);
    if (with_cache) leave_to_ray(wet, here, direction, alpha, haze.through * (share * sky_share), sky);
    return light;
}

// The glints of the lights, and what a diffuse colour returns of them.
vec3 light_of_lamps(Wet wet, Patch here, vec3 diffuse, float gloss) {
    const float roughness = sqrt(sqrt(glint_slope_share * here.swell.lost + least_glint_slope * least_glint_slope));
    const Surface surface = Surface(diffuse, 1, here.normal, roughness, 0, vec3(0), true, false);
    LitPoint point;
    point.brdf = make_brdf(surface, no_lobes, -wet.ray.direction, p.light.brdf_table);
    point.brdf.facing = vec3(reflectance(1, water_ior) * gloss);
    point.brdf.grazing = vec3(gloss);
    point.brdf.diffuse = diffuse;
    point.position = here.position;
    point.visibility_layers = wet.body.visibility_layers;
    const float ahead = wet.span.enter / wet.ray.stretch;
    point.receiver = Receiver(here.position, ahead, straight_up, pixel_size(wet.view, ahead), 0, 0);
    const vec4 clip = project(wet.view.clip_from_world, here.position);
    const WorldLighting world = wet.day.around.world;
    const LightWalk lights =
        lights_at(p.light, wet.view, wet.view_index, world, wet.pixel, view_distance(wet.view, clip.z / clip.w));
    return reflect_lights(p.light, wet.view, wet.view_index, world, lights, point);
}

// How far below the surface a span ends. A ray that enters the face of a wave has that wave above it.
float depth_of(Wet wet, WaterSpan span) {
    return (span.leave - span.enter) * max(descent_in(wet.body, wet.ray.direction), wet.body.slope / 2);
}

// The sun shines through the crests that stand before it.
float crest_glow(Wet wet, Patch here) {
    if (wet.body.reach == 0) return 0;
    const float height = max((here.position.y - wet.body.center.y) / wet.body.reach + 0.15, 0);
    const float toward_sun = dot(wet.ray.direction, wet.day.to_sun) * 0.5 + 0.5;
    return height * toward_sun * toward_sun * min(wet.body.reach, 1) * 3;
}

// The picture is shifted by what the waves add to the bending of a level surface. The bending itself would lead to
// parts of the bed that the picture does not show.
vec4 seen_from_above(Wet wet, Patch here, Haze haze) {
    const WaterBody body = wet.body;
    const float depth = depth_of(wet, wet.span);
    const vec3 level_ray = refract(wet.ray.direction, straight_up * (wet.ray.direction.y > 0 ? -1 : 1), 1 / water_ior);
    const float descent = abs(level_ray.y);
    const float bent = min(depth / descent, longest_bent_metres);
    const vec3 bend = refract(wet.ray.direction, here.normal, 1 / water_ior) - vec3(level_ray.x, -descent, level_ray.z);
    const ivec2 beyond =
        wet_pixel_near(wet, place_of(wet.view, vec4(point_on(wet.ray, wet.span.enter + bent) + bend * bent, 1)));
    const float path = depth_of(wet, p.water.spans.at[pixel_index(wet.view, beyond)]) / descent;
    const vec3 through = exp(-body.extinction * path);
    const vec4 bed = brightest(through) > 1e-5 ? bed_at(wet, beyond) : vec4(0);

    const float presence = smoothstep(0, shore_pixels * pixel_size(wet.view, wet.span.enter / wet.ray.stretch), depth);
    const float thickness = shore_foam(body, here.position.xz, here.pixel_metres, depth) + crest_foam(body, here.swell);
    const float foam = foam_cover(body, here.position.xz, here.pixel_metres, thickness) * presence;
    const float mirror = reflectance(-dot(wet.ray.direction, here.seen_normal), water_ior) * presence * (1 - foam);
    const float clear = 1 - foam - mirror;
    const vec3 scattered = scattered_share(body, 0, descent, path) * clear;
    const vec3 diffuse = foam_color * foam + scattered;
    const vec3 glow = scattered * exp(-body.extinction) * wet.day.sun * (crest_glow(wet, here) / pi);
    const float glitter = glitter_at(body, here.position.xz, here.pixel_metres, here.swell.lost);
    const vec3 lit = diffuse * wet.day.sky + glow + light_of_lamps(wet, here, diffuse, presence * (1 - foam) * glitter);
    return vec4(lit * wet.view.exposure + mirrored_light(wet, here, haze, mirror) * mirror + bed.rgb * through * clear,
                1 - brightest(through) * clear * (1 - bed.a));
}

// What shows in Snell's window, along a ray that has left the water.
vec3 light_from_air(Wet wet, Patch here, vec3 direction) {
    const ViewRow view = wet.view;
    const float alpha = sqrt(here.swell.lost) / 2;
    const vec3 sky = radiance_from(wet.day.around, direction, alpha);
    const float beyond = way_to(view, wet.ray, depth_at(p.screen, view, wet.pixel)) - wet.span.leave;
    const vec2 place =
        place_of(view, beyond < endless / 2 ? vec4(here.position + direction * beyond, 1) : vec4(direction, 0));
    const ivec2 pixel = pixel_at(view, place);
    const bool shows_thing =
        leaves_surface(p.water.spans.at[pixel_index(view, pixel)]) && depth_at(p.screen, view, pixel) > 0;
    const float lobe = max(alpha, 0.02);
    const vec3 off_sun = (direction - wet.day.to_sun) / lobe;
    const vec3 sun = wet.day.sun * exp(-dot(off_sun, off_sun)) / (pi * lobe * lobe);
    return mix(through_fog(wet, here, direction, sky + sun), picture_at(view, pixel).rgb,
               shows_thing ? nearness_to_picture(view, place) : 0);
}

// `end` as it shows through a piece of water that begins `depth` down.
vec4 through_depths(Wet wet, vec4 end, float depth, float descent, float path) {
    const vec3 through = exp(-wet.body.extinction * path);
    const vec3 scattered = scattered_share(wet.body, depth, descent, path) * whole_of(wet.day);
    return vec4(scattered * wet.view.exposure + end.rgb * through, 1 - brightest(through) * (1 - end.a));
}

// Beyond the window, the surface mirrors the deep, and the bed that the picture shows in the same direction.
vec4 seen_from_below(Wet wet, Patch here, vec4 bed, float bed_path, float trust) {
    const float mirror = reflectance(-dot(wet.ray.direction, here.seen_normal), 1 / water_ior);
    const float descent = abs(reflect(wet.ray.direction, here.seen_normal).y);
    vec3 light = mix(through_depths(wet, vec4(0), 0, descent, endless).rgb,
                     through_depths(wet, bed, 0, descent, bed_path).rgb, trust) *
                 mirror;
    if (mirror < 1) {
        light += light_from_air(wet, here, refract(wet.ray.direction, here.seen_normal, water_ior)) * (1 - mirror);
    }
    const float foam = foam_cover(wet.body, here.position.xz, here.pixel_metres, crest_foam(wet.body, here.swell));
    return vec4(mix(light, whole_of(wet.day) * wet.view.exposure * foam_color / 2, foam), 1);
}

// In pixels. It grows with the way through the water, so nothing jumps at the waterline of a near thing.
vec2 wavering(Wet wet, float path) {
    const vec2 place = (wet.pixel - wet.view.center) / float(wet.view.size.y);
    const vec2 sway = sin(full_turn * (place.yx * vec2(4.3, 3.1) + wet.body.beat * vec2(9, 7))) +
                      0.5 * sin(full_turn * (place * 6.7 + place.yx * vec2(-7.9, 5.3) - wet.body.beat * vec2(13, 16)));
    return sway * (0.002 * wet.view.size.y * wet.body.distortion * (1 - exp(-path / longest_bent_metres)));
}

vec4 seen_within(Wet wet, Patch here) {
    const float own_path = wet.span.leave - wet.span.enter;
    const bool emerges = leaves_surface(wet.span);
    const vec2 place = emerges ? place_of(wet.view, vec4(reflect(wet.ray.direction, here.seen_normal), 0))
                               : wet.pixel + 0.5 + wavering(wet, own_path);
    const ivec2 beyond = emerges ? pixel_at(wet.view, place) : wet_pixel_near(wet, place);
    const WaterSpan span = p.water.spans.at[pixel_index(wet.view, beyond)];
    const float path = max(span.leave - wet.span.enter, 0);
    // The picture's lowest row stands for the bed well below it.
    const float trust = span.flags == (wet.span.flags & ~span_leaves_surface) && p.traces != 0
                            ? nearness_to_picture(wet.view, mix(place, vec2(beyond), 0.9))
                            : 0;
    vec4 end = emerges && trust == 0 ? vec4(0) : bed_at(wet, beyond);
    if (emerges) end = seen_from_below(wet, here, end, path, trust);
    const float depth = max(depth_in(wet.body, point_on(wet.ray, wet.span.enter)), 0);
    return through_depths(wet, end, depth, -wet.ray.direction.y, emerges ? own_path : path);
}

vec4 shade(Wet wet) {
    wet.ray = media_ray(wet.view, wet.pixel);
    wet.body = body_at(p.water, body_of(wet.span),
                       point_on(wet.ray, leaves_surface(wet.span) ? wet.span.leave : wet.span.enter));
    wet.day = daylight_over(p.light, wet.view, wet.view_index, wet.body, point_on(wet.ray, wet.span.enter));
    const Haze haze = exposed_air(wet, wet.span.enter);
    Patch here;
    if (enters_surface(wet.span) || leaves_surface(wet.span)) {
        here = patch_at(wet, enters_surface(wet.span) ? wet.span.enter : wet.span.leave);
    }
    const vec4 color = enters_surface(wet.span) ? seen_from_above(wet, here, haze) : seen_within(wet, here);
    return vec4(color.rgb * haze.through + haze.light * color.a, color.a);
}

void main() {
    Wet wet;
    wet.view_index = gl_WorkGroupID.z;
    wet.view = p.screen.views.at[wet.view_index];
    wet.pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(wet.view, wet.pixel)) return;
    wet.span = p.water.spans.at[pixel_index(wet.view, wet.pixel)];
    // Copied first, so that a dry pixel waits for memory once.
    const ivec2 texel = wet.view.atlas_offset + wet.pixel;
    imageStore(images[p.target], texel, picture_at(wet.view, wet.pixel));
    if (wet.span.flags != 0) imageStore(images[p.target], texel, min(shade(wet), p.largest_value));
}
