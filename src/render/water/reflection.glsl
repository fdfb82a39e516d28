// What the surface mirrors of the picture. The shader declares `p`, as ShadeWaterParameters.
#ifndef ORIEL_RENDER_WATER_REFLECTION_GLSL
#define ORIEL_RENDER_WATER_REFLECTION_GLSL

#include "render/screen_space/screen_ray.glsl"
#include "render/water/span.glsl"

const int mirror_steps = 80;
const int most_taps = 10;
const int sideways_tries = 4;
const float mirror_border_share = 0.08;  // of the picture's height
// The picture's sky holds the sun's disc, which the surface already shows as a glint.
const float brightest_sky_ratio = 4;

vec4 picture_at(ViewRow view, ivec2 pixel) {
    return texelFetch(textures[p.source], view.atlas_offset + pixel, 0);
}

// In pixels from the top left corner. `point` is a position, or with a w of 0, a direction.
vec2 place_of(ViewRow view, vec4 point) {
    const vec4 clip =
        point.w != 0 ? project(view.clip_from_world, point.xyz) : project_direction(view.clip_from_world, point.xyz);
    return clip.w > 1e-6 ? clip.xy / clip.w + view.center : vec2(-1e9);
}

ivec2 pixel_at(ViewRow view, vec2 place) {
    return ivec2(clamp(place, vec2(0), vec2(view.size - 1)));
}

// 1 within the picture, and 0 a little beyond it: its outer pixels stand for what lies just outside.
float nearness_to_picture(ViewRow view, vec2 place) {
    const vec2 outside = max(-place, place - view.size) / (mirror_border_share * view.size.y);
    return 1 - smoothstep(0, 1, max(outside.x, outside.y));
}

// A mirrored ray, and where the picture shows what it meets.
struct Mirrored {
    vec2 place;
    vec2 spread;  // the deviation of the rough surface's rays there, in pixels
    float limit;  // stored depth: what is nearer stands in front of the water, and so is not in the mirror
};

// `deviation` is that of the rays' heights, in radians. A ray that meets nothing ends at its vanishing point, which
// also serves for far things that the steps did not reach.
Mirrored follow_mirrored(ViewRow view, uint view_index, vec3 position, vec3 direction, float deviation) {
    const ScreenLine line = line_on_screen(view, position, direction);
    const float ahead = dot(position, view.forward);
    const vec2 upward = project_direction(view.clip_from_world, vec3(0, deviation, 0)).xy;
    Mirrored mirrored = Mirrored(place_of(view, vec4(direction, 0)), upward, line.start.z);
    const float pixel_metres = pixel_size(view, ahead);
    if (length(line.velocity.xy) * pixel_metres < 1e-3 || dot(direction, view.forward) < -0.5) return mirrored;

    const ScreenRay ray = make_screen_ray(view, line, 0.1 * picture_side(view) * pixel_metres);
    const RayStop stop = follow_ray(p.screen, view, view_index, ray, mirror_steps);
    if (!stop.found) {
        // It has passed what shows there, if the picture is open where the ray is as far away as that.
        const float shown = depth_at(p.screen, view, pixel_at(view, mirrored.place));
        if (shown > 0 && shown < line.start.z && ray.step.z < 0) {
            const float along = (shown - ray.start.z) / ray.step.z;
            const float there = depth_at(p.screen, view, pixel_at(view, ray.start.xy + ray.step.xy * along));
            if (along < stop.along && there < shown / 2) mirrored.limit = shown / 2;
        }
        return mirrored;
    }
    const vec3 met = world_position(view, stop.pixel, depth_at(p.screen, view, stop.pixel));
    const float met_ahead = dot(met, view.forward);
    if (direction.y * view.forward.y < 0.5 && met_ahead < ahead - 4 * pixel_metres) return mirrored;
    return Mirrored(stop.pixel + 0.5, upward * distance(met, position) / (view.orthographic != 0 ? 1 : met_ahead),
                    max(line.start.z, depth_at(p.screen, view, stop.pixel)));
}

// What a tree in the foreground hides is taken to be like what shows beside it.
bool look_past_foreground(ViewRow view, float limit, float jitter, inout ivec2 pixel) {
    const int first = pixel.x;
    float reach = (0.5 + jitter) * view.size.y / 64;
    for (int tries = 0; tries < 2 * sideways_tries; ++tries) {
        if (depth_at(p.screen, view, pixel) <= limit) return true;
        pixel.x = clamp(first + int(reach), 0, view.size.x - 1);
        reach *= jitter < 0.5 ? -1.6 : -1.5;
    }
    return false;
}

// The exposed light along a mirrored ray. `sky` is that where the picture does not tell. `haze` is the exposed air
// before the water: the picture has about as much before what is mirrored, and it is not to count twice.
vec3 gather_mirrored(ViewRow view, Mirrored mirrored, vec3 sky, Haze haze, float jitter, out float sky_share) {
    const int taps = int(clamp(length(mirrored.spread), 1, most_taps));
    vec4 sum = vec4(sky, 1) * 1e-4;
    float shown = 0;
    for (int tap = 0; tap < taps; ++tap) {
        const float rank = taps == 1 ? 0 : (tap + jitter) / taps * 2 - 1;
        const vec2 place = mirrored.place + mirrored.spread * rank * (1.1 + rank * rank);
        const float trust = nearness_to_picture(view, place);
        ivec2 pixel = pixel_at(view, place);
        vec3 light = sky;
        if (trust > 0) {
            if (!look_past_foreground(view, mirrored.limit, fract(jitter * 7 + tap * 0.618), pixel)) continue;
            if (p.water.spans.at[pixel_index(view, pixel)].flags != 0) continue;
            const vec4 seen = picture_at(view, pixel);
            vec3 clear = max(seen.rgb - haze.light * seen.a, 0) / max(haze.through, 0.02);
            if (depth_at(p.screen, view, pixel) == 0) clear = min(clear, brightest_sky_ratio * brightest(sky));
            light = mix(sky, clear + sky * (1 - seen.a), trust);
            shown += trust;
        }
        sum += vec4(light, 1);
    }
    sky_share = 1 - shown / sum.a;
    return sum.rgb / sum.a;
}

#endif
