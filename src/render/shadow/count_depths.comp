// How many pixels of each view lie on each bin of its histogram.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/shadow/depth_histogram.glsl"
#include "render/visibility/layers.glsl"

layout(constant_id = 2) const bool with_layers = false;

const int group_side = 16;

layout(local_size_x = group_side, local_size_y = group_side) in;
layout(push_constant, scalar) uniform Push {
    CountDepthsParameters p;
};

shared uint counts[depth_bin_count];

// Neighbours mostly share a bin, so a thread adds them up before it touches the shared counts.
struct Run {
    uint bin;
    uint count;
};

void flush(Run run) {
    if (run.count > 0) atomicAdd(counts[run.bin], run.count);
}

void extend(inout Run run, float bin) {
    const uint whole = min(uint(max(bin, 0)), depth_bin_count - 1);
    if (whole != run.bin) {
        flush(run);
        run = Run(whole, 0);
    }
    ++run.count;
}

// A pixel where two cascades blend needs both.
void count_depth(inout Run own, inout Run blended, ViewRow view, DepthHistogram histogram, float depth) {
    if (depth <= 0) return;
    const float bin = bin_at(view, histogram.scale, view_distance(view, depth)) - histogram.first;
    extend(own, bin);
    extend(blended, bin + blended_bins);
}

// The depths of a pixel's nearest and farthest translucent fragments; 0 if it has none.
vec2 span_of_layers(uint index) {
    const LayerCount counted = p.layers.counts.at[index];
    if (counted.count == 0) return vec2(0);
    uvec2 span = uvec2(0, ~counted.depth);
    for (uint layer = 0; layer < min(counted.count, exact_layers); ++layer) {
        const uint depth = uint(layer_plane(p.layers, layer).at[index] >> 32);
        span = uvec2(max(span.x, depth), min(span.y, depth));
    }
    return uintBitsToFloat(span);
}

void main() {
    counts[gl_LocalInvocationIndex] = 0;
    barrier();

    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const DepthHistogram histogram = p.histograms.at[gl_WorkGroupID.z];
    const int steps = int(shadow_pixels_per_thread);
    const ivec2 corner = ivec2(gl_WorkGroupID.xy) * group_side * steps + ivec2(gl_LocalInvocationID.xy);
    float depths[steps * steps];
    [[unroll]] for (int i = 0; i < depths.length(); ++i) {
        const ivec2 pixel = corner + ivec2(i % steps, i / steps) * group_side;
        depths[i] = contains(view, pixel) ? uintBitsToFloat(p.visibility.at[pixel_index(view, pixel)].y) : 0;
    }
    Run own = Run(0, 0);
    Run blended = Run(0, 0);
    [[unroll]] for (int i = 0; i < depths.length(); ++i)
        count_depth(own, blended, view, histogram, depths[i]);
    for (int i = 0; with_layers && i < depths.length(); ++i) {
        const ivec2 pixel = corner + ivec2(i % steps, i / steps) * group_side;
        if (!contains(view, pixel)) continue;
        const vec2 span = span_of_layers(pixel_index(view, pixel));
        count_depth(own, blended, view, histogram, span.x);
        count_depth(own, blended, view, histogram, span.y);
    }
    flush(own);
    flush(blended);
    barrier();

    const uint count = counts[gl_LocalInvocationIndex];
    if (count > 0) atomicAdd(p.counts.at[gl_WorkGroupID.z * depth_bin_count + gl_LocalInvocationIndex], count);
}
