// The surface as a sum of waves. Each rides on the longer ones, which carry it to and fro as Gerstner's waves do. That
// gathers ripples on sharp crests, and leaves no pattern that repeats.
#ifndef ORIEL_RENDER_WATER_WAVES_GLSL
#define ORIEL_RENDER_WATER_WAVES_GLSL

#include "render/water/water_data.h"

const float full_turn = 6.2831853;
const float finest_shown = 0.3;  // the square of the turns that a wave makes in a pixel

// From the axes of a river's waves to the world's X and Z.
mat2 course_axes(WaterBody body) {
    return mat2(body.heading, -body.heading.y, body.heading.x);
}

// Where a point of the world lies among a body's waves and foam.
vec2 on_water(WaterBody body, vec2 point) {
    return body.piece_count == 0 ? point : body.course + (point - body.center.xz) * course_axes(body);
}

// How far a ray sinks below the surface at rest for each metre of its way.
float descent_in(WaterBody body, vec3 direction) {
    return dot(body.gradient, direction.xz) - direction.y;
}

// How far a point lies below the surface at rest.
float depth_in(WaterBody body, vec3 point) {
    return descent_in(body, point - body.center);
}

// Its cosine and sine.
vec2 swing_of(Wave wave, vec2 point) {
    // Adding this rounds to a whole number, without the slow unit that the sine and the cosine already keep busy.
    const float rounder = 3 << 22;
    const float turns = dot(wave.frequency, point) + wave.phase;
    precise float whole = (turns + rounder) - rounder;
    const float angle = full_turn * (turns - whole);
    return vec2(cos(angle), sin(angle));
}

// Above the level at rest. Waves that are lower than a small part of a pixel are left out. So are those that cannot
// bring the surface to `level`, which makes the answer rough where it is far from that.
float wave_height(Waves waves, WaterBody body, vec2 point, float pixel_metres, float level) {
    const float finest = 8 * body.steepness / pixel_metres;
    float height = 0;
    for (uint index = 0; index < wave_count; ++index) {
        const Wave wave = waves.at[body.first_wave + index];
        const float kept = min(finest * wave.wavelength - 1, 1);
        if (!(kept > 0) || abs(level - height) > wave.reach) break;
        const vec2 swing = swing_of(wave, point) * kept;
        height += wave.amplitude * swing.x;
        point += wave.carry * swing.y;
    }
    return clamp(height, -body.reach, body.reach);
}

// What a pixel covers of the surface.
struct Footprint {
    vec2 along;    // its long axis, in metres
    float across;  // its width
};

struct Swell {
    vec2 slope;
    float lost;      // the mean square of the slopes that are too fine to show
    float crowding;  // how much the crests squeeze the surface together; 0 at rest
    vec3 curvature;  // the second derivatives: xx, xz and zz
};

// Gusts multiply the slopes of the ripples by `ripples`.
Swell swell_at(Waves waves, WaterBody body, vec2 point, Footprint footprint, float ripples) {
    Swell swell = Swell(body.gradient, dot(body.squared_slopes, vec2(1, ripples * ripples)), 0, vec3(0));
    if (body.reach == 0) return swell;
    point = on_water(body, point);
    if (body.piece_count > 0) footprint.along *= course_axes(body);
    // Part of the long axis counts every way, or a lone wave that runs across it would show as stripes.
    const float squared_width = footprint.across * footprint.across + 0.02 * dot(footprint.along, footprint.along);
    vec3 squeeze = vec3(0);
    for (uint index = 0; index < wave_count; ++index) {
        const Wave wave = waves.at[body.first_wave + index];
        const float squared = dot(wave.frequency, wave.frequency);
        if (squared * squared_width >= finest_shown) break;
        const float lengthwise = dot(wave.frequency, footprint.along);
        const float kept = 1 - smoothstep(0.04, finest_shown, squared * squared_width + lengthwise * lengthwise);
        if (kept == 0) continue;
        const float amplitude = wave.amplitude * (squared * longest_ripple * longest_ripple > 1 ? ripples : 1);
        swell.lost -= squared * amplitude * amplitude * kept * kept * (full_turn * full_turn / 2);

        const vec2 swing = swing_of(wave, point) * kept;
        const vec2 number = full_turn * (wave.frequency + mat2(squeeze.xy, squeeze.yz) * wave.frequency);
        swell.slope -= number * (swing.y * amplitude);
        swell.curvature -= number.xxy * number.xyy * (swing.x * amplitude);
        point += wave.carry * swing.y;
        squeeze += wave.carry.xxy * wave.frequency.xyy * (full_turn * swing.x);
        if (squared < 1) swell.crowding = squeeze.x + squeeze.z;
    }
    swell.lost = max(swell.lost, 0);
    if (body.piece_count > 0) swell.slope = body.gradient + course_axes(body) * (swell.slope - body.gradient);
    return swell;
}

#endif
