// Automatic exposure. A workgroup reads the metered points of its view and corrects the view's exposure, before the HDR
// image is written with it. It keeps nothing between frames and only counts, so that it gives the same answer each
// time.
#version 460

#include "render/lighting/lighting_data.h"

const uint bin_count = 256;
const float bins_per_stop = 8;
const float darkest_stop = -4;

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

layout(local_size_x = bin_count) in;
layout(push_constant, scalar) uniform Push {
    MeterParameters p;
};
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer MutableViews {
    View at[];
};

const uint lit_surfaces = 0;
const uint whole_picture = 1;
shared uint histograms[2][bin_count];
shared uint totals[2];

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

float gain() {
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
    histograms[lit_surfaces][thread] = 0;
    histograms[whole_picture][thread] = 0;
    if (thread < totals.length()) totals[thread] = 0;
    barrier();

    const View view = p.views.at[gl_WorkGroupID.x];
    for (uint index = thread; index < metered_points; index += bin_count) {
        const MeteredPoint point = p.points.at[gl_WorkGroupID.x * metered_points + index];
        if (point.lit != 0) count(lit_surfaces, point.brightest);
        count(whole_picture, point.brightest);
    }
    barrier();

    if (thread == 0 && totals[lit_surfaces] > 0) {
        MutableViews(p.views).at[gl_WorkGroupID.x].exposure = view.exposure * gain();
    }
}
