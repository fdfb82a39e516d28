// A workgroup makes the histogram of its view's finished picture, and moves the view's exposure toward the one that
// puts the mean of some of its ranks on the target. It sums whole numbers, and so gives the same answer each time.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "gpu/heap.glsl"
#include "render/core/color.glsl"
#include "render/core/lattice.glsl"
#include "render/post/exposure_data.h"

const uint run_bins = 16;
const uint bin_count = run_bins * run_bins;
const uint points_per_thread = 32;
const uint point_count = bin_count * points_per_thread;
// A level is a step of luminance. A bin holds its count above the sum of its points' levels within it.
const uint levels_per_bin = 32;
const float levels_per_stop = 128;
const float darkest_stop = -32;
const uint count_shift = 18;
// The sum of the metered levels has this many steps a level.
const float sum_scale = 16;

// Else it only notes the exposure that the picture was lit with, for the later samples of a still.
layout(constant_id = 2) const bool meters = true;

layout(local_size_x = bin_count) in;
layout(push_constant, scalar) uniform Push {
    ExposureParameters p;
};

shared uint bins[bin_count];
shared uint run_points[run_bins];  // of each run of bins
shared uint level_sum;

// What is black or transparent tells nothing of the light.
void count(vec4 color) {
    const float luminance = luminance_of(straight(finite_or_black(color)));
    if (luminance <= 0) return;
    const float place = round((log2(luminance) - darkest_stop) * levels_per_stop);
    const uint level = uint(clamp(place, 0, bin_count * levels_per_bin - 1));
    atomicAdd(bins[level / levels_per_bin], 1 << count_shift | level % levels_per_bin);
}

void count_points(ViewRow view, uint thread) {
    const uint batch = 16;  // of reads that are under way at once
    [[dont_unroll]] for (uint first = 0; first < points_per_thread; first += batch) {
        vec4 colors[batch];
        [[unroll]] for (uint i = 0; i < batch; ++i) {
            const ivec2 pixel = lattice_pixel(view.size, (first + i) * bin_count + thread, point_count);
            colors[i] = texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0);
        }
        [[unroll]] for (uint i = 0; i < batch; ++i)
            count(colors[i]);
    }
}

// Adds the levels of those points of a bin that lie between the ranks. Returns how many do in all bins.
uint sum_levels(uint bin) {
    uint below = 0;
    uint total = 0;
    for (uint other = 0; other < run_bins; ++other) {
        total += run_points[other];
        below += other < bin / run_bins ? run_points[other] : 0;
        below += other < bin % run_bins ? bins[bin - bin % run_bins + other] >> count_shift : 0;
    }
    if (total == 0) return 0;
    const uint first = min(uint(p.ranks.x * total), total - 1);
    const uint end = max(uint(p.ranks.y * total), first + 1);
    const uint points = bins[bin] >> count_shift;
    const uint metered = clamp(below + points, first, end) - clamp(below, first, end);
    if (metered > 0) {
        const float mean = bin * levels_per_bin + float(bins[bin] % (1 << count_shift)) / points;
        atomicAdd(level_sum, uint(round(mean * sum_scale)) * metered);
    }
    return end - first;
}

float adapted_stops(ViewRow view, uint metered) {
    Adaptation adaptation = p.adaptations.at[gl_WorkGroupID.x];
    const bool continues = uint64_t(adaptation.before) != 0;
    const float stored = exposure_in(adaptation.before, 0, p.views).stops;
    const float before = continues ? stored : 0;
    const float seen = level_sum / sum_scale / max(metered, 1) / levels_per_stop + darkest_stop;
    const float wanted = metered == 0 ? before : log2(p.target * view.exposure) - seen;
    const float allowed = min(max(wanted, p.limits.x), p.limits.y);
    const float time_span = allowed > before ? p.time_spans.x : p.time_spans.y;
    return continues && time_span > 0 ? mix(allowed, before, exp(-adaptation.seconds / time_span)) : allowed;
}

void main() {
    const uint thread = gl_LocalInvocationID.x;
    const ViewRow view = p.views.at[gl_WorkGroupID.x];
    if (!meters) {
        if (thread == 0) p.exposures.at[gl_WorkGroupID.x] = Exposure(view.exposure, 0);
        return;
    }
    bins[thread] = 0;
    if (thread < run_bins) run_points[thread] = 0;
    if (thread == 0) level_sum = 0;
    barrier();
    count_points(p.views.at[gl_WorkGroupID.x / p.faces * p.faces + thread % p.faces], thread);
    barrier();
    atomicAdd(run_points[thread / run_bins], bins[thread] >> count_shift);
    barrier();
    const uint metered = sum_levels(thread);
    barrier();
    if (thread == 0) {
        const float stops = adapted_stops(view, metered);
        p.exposures.at[gl_WorkGroupID.x] = Exposure(exp2(stops) * p.scale, stops);
    }
}
