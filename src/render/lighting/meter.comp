// A workgroup reads the metered points of its view and sets the exposure that the HDR image is written with. It keeps
// nothing between frames and only counts, so that it gives the same answer each time.
#version 460

#include "render/lighting/lighting_data.h"
#include "render/lighting/meter.glsl"

// Whether it only has to keep the image within half floats, since post/adapt_exposure.comp exposes the display.
layout(constant_id = 2) const bool only_ranges = false;

const uint bin_count = 256;
#define bins_per_stop (only_ranges ? 4.0 : 8.0)
#define darkest_stop (only_ranges ? -28.0 : -4.0)

// Shares of the pixels, from the darkest. What is above the highlights is glints and lamps.
const vec2 midtone_ranks = vec2(0.4, 0.6);
const vec2 highlight_ranks = vec2(0.8, 0.98);
// Exposure is left alone while the highlights of lit surfaces lie in this range, so that colours show as authored.
const vec2 good_highlights = vec2(0.45, 1.25);
// Black things and night scenes are meant to be dark.
const float largest_gain = 2.5;
// Highlights may burn, up to a point, rather than push the midtones below this.
const float good_midtones = 0.3;
const float burnt_highlights = 8;
// With nothing lit in view, a sky is brought down as its highlights pass through this range.
const vec2 blinding_sky = vec2(4, 16);

layout(local_size_x = bin_count) in;
layout(push_constant, scalar) uniform Push {
    MeterParameters p;
};
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer MutableViews {
    ViewRow at[];
};

const uint lit_surfaces = 0;
const uint whole_picture = 1;
const uint sky = 2;
shared uint histograms[3][bin_count];
shared uint totals[3];

void count(uint histogram, float brightest) {
    const float stop = log2(max(brightest, exp2(darkest_stop)));
    const uint bin = uint(clamp(round((stop - darkest_stop) * bins_per_stop), 0, bin_count - 1));
    atomicAdd(histograms[histogram][min(bin, bin_count - 1)], 1);  // clamp may let a NaN through
    atomicAdd(totals[histogram], 1);
}

// The geometric mean of the pixels between two ranks.
float brightness(uint histogram, vec2 shares) {
    const vec2 ranks = shares * totals[histogram];
    float below = 0;
    float sum = 0;
    for (uint bin = 0; below < ranks.y; ++bin) {
        const float through = below + histograms[histogram][bin];
        sum += bin * max(min(through, ranks.y) - max(below, ranks.x), 0);
        below = through;
    }
    return exp2(sum / (ranks.y - ranks.x) / bins_per_stop + darkest_stop);
}

float gain_for_sky() {
    if (totals[sky] < p.faces * metered_points / 2) return 1;
    const float highlights = brightness(sky, highlight_ranks);
    const float share = smoothstep(blinding_sky.x, blinding_sky.y, highlights);
    return share > 0 ? pow(good_highlights.y / highlights, share) : 1;
}

// A power of two, by which no bit of the picture is lost. More than will be shown would let the lamps of a night
// overflow.
float ranging_gain() {
    if (totals[whole_picture] == 0) return 1;
    const float range =
        max(brightness(whole_picture, vec2(midtone_ranks.y, highlight_ranks.y)), 1 / p.largest_exposure);
    return ldexp(1.0, -int(ceil(log2(range))));
}

float gain() {
    if (totals[lit_surfaces] == 0) return gain_for_sky();
    const float highlights = brightness(lit_surfaces, highlight_ranks);
    if (highlights > good_highlights.y) {
        const float for_midtones = min(good_midtones / brightness(lit_surfaces, midtone_ranks), 1);
        return clamp(for_midtones, good_highlights.y / highlights, burnt_highlights / highlights);
    }
    // A dark subject is not raised so far that the sky or an unlit surface beside it would burn out.
    return clamp(min(good_highlights.x / highlights, 1 / brightness(whole_picture, highlight_ranks)), 1, largest_gain);
}

void main() {
    const uint thread = gl_LocalInvocationID.x;
    for (uint histogram = 0; histogram < totals.length(); ++histogram) histograms[histogram][thread] = 0;
    if (thread < totals.length()) totals[thread] = 0;
    barrier();

    const ViewRow view = p.views.at[gl_WorkGroupID.x];
    const uint first_face = gl_WorkGroupID.x / p.faces * p.faces;
    for (uint index = thread; index < p.faces * metered_points; index += bin_count) {
        const MeteredPoint point = p.points.at[first_face * metered_points + index];
        if (point.lit == point_lit) count(lit_surfaces, point.brightest);
        if (point.lit == point_of_sky) count(sky, point.brightest);
        if (!only_ranges || point.brightest > 0) count(whole_picture, point.brightest);
    }
    barrier();

    if (thread == 0) {
        MutableViews(p.views).at[gl_WorkGroupID.x].exposure = only_ranges ? ranging_gain() : view.exposure * gain();
    }
}
