// A workgroup for each sun of each view: chooses where its cascades end, and completes their rows of the view table.
// The splits follow the depths in view (Lauritzen and others 2011, "Sample distribution shadow maps"), but only in
// whole bins, and texels lie on a grid that is fixed in the world, so that shadows do not crawl.
#version 460

#include "render/shadow/depth_histogram.glsl"
#include "render/shadow/scroll.glsl"

layout(local_size_x = depth_bin_count) in;
layout(push_constant, scalar) uniform Push {
    FitCascadesParameters p;
};

SHARED_MUTABLE_POINTER(MutableViews, ViewRow, 16)
SHARED_MUTABLE_POINTER(MutableCascadeSets, CascadeSet, 16)

// A pixel costs the square of the bins by which its cascade is longer than it needs, or this if it is in none.
const float unshadowed_cost = 1000;
// The splits of the frame before are kept until they cost this much more than the best.
const float tolerated_cost = 1.5;
// Between the ends of cascades, where the settings give the last.
const float fixed_octaves = 1.6;
// What floats before the surfaces counts as this share of the pixels on each bin, from this share of its reach on.
const float air_pixel_share = 0.002;
const float air_start_share = 1.0 / 128;
const float clear_metres = 250;  // the atmosphere adds next to nothing before this
const float never = 3e38;

// Bins count from the histogram's first here.
shared float pixels[depth_bin_count];
shared int nearest;
shared int farthest;
// The least cost of the pixels up to a bin, if a cascade ends with it, and the bin with which the one before ends.
shared float costs[cascade_count][depth_bin_count];
shared int before[cascade_count][depth_bin_count];

struct Splits {
    uint count;
    float start;
    vec4 ends;
};
shared Splits splits;

float blur_cost(int bin, int last) {
    return pixels[bin] * float((last - bin) * (last - bin));
}

void end_cascade_with(uint cascade, int last) {
    float best = never;
    float own = 0;
    for (int first = last; first >= nearest && pixels[last] > 0; --first) {
        own += blur_cost(first, last);
        if ((cascade == 0) != (first == nearest)) continue;
        const float earlier = cascade == 0 ? 0 : costs[cascade - 1][first - 1];
        if (earlier < never && earlier + own < best) {
            best = earlier + own;
            before[cascade][last] = first - 1;
        }
    }
    costs[cascade][last] = best;
}

float cost_of(Splits candidate, float left_out) {
    float sum = 0;
    uint cascade = 0;
    for (int bin = nearest; bin <= farthest; ++bin) {
        while (cascade < candidate.count && candidate.ends[cascade] <= bin) ++cascade;
        sum += cascade < candidate.count ? blur_cost(bin, int(candidate.ends[cascade]) - 1) : pixels[bin] * left_out;
    }
    return sum;
}

Splits best_splits(float left_out) {
    Splits result = Splits(0, nearest - blended_bins, vec4(0));
    float best = never;
    float beyond = 0;
    int last = 0;
    for (int bin = farthest; bin >= nearest; --bin) {
        for (uint cascade = 0; cascade < cascade_count; ++cascade) {
            const float cost = costs[cascade][bin] + beyond * left_out;
            if (cost >= best) continue;
            best = cost;
            last = bin;
            result.count = cascade + 1;
        }
        beyond += pixels[bin];
    }
    for (uint cascade = result.count; cascade-- > 0; last = before[cascade][last]) result.ends[cascade] = last + 1;
    return result;
}

Splits choose_splits(ViewRow view, DepthHistogram histogram, CascadeFit fit, CascadeSets earlier) {
    const float left_out = view.orthographic != 0 ? 1e12 : unshadowed_cost * histogram.scale * histogram.scale;
    const Splits best = best_splits(left_out);
    if (fit.has_history == 0 || best.count < cascade_count || earlier.at[0].count < cascade_count) return best;
    Splits kept = best;
    for (uint i = 0; i < cascade_count; ++i) kept.ends[i] = earlier.at[0].cascades[i].end_bin - histogram.first;
    const bool usable = kept.ends == floor(kept.ends) && kept.ends[0] > nearest && kept.ends[3] <= farthest + 2;
    return usable && cost_of(kept, left_out) < tolerated_cost * cost_of(best, left_out) ? kept : best;
}

Splits fixed_splits(ViewRow view, DepthHistogram histogram) {
    const float start = bin_at(view, histogram.scale, view.near) - histogram.first;
    const float end = bin_at(view, histogram.scale, p.distance) - histogram.first;
    const float gap = view.orthographic != 0 ? (end - start) / cascade_count : fixed_octaves * histogram.scale;
    return Splits(end > start ? cascade_count : 0, start, end - vec4(3, 2, 1, 0) * gap);
}

// The texel of texel_bases that is next above a size, and where in such a texel the eye lies.
float snap_texel(float least, CascadeFit fit, out vec2 phase) {
    int exponent;
    const float mantissa = 2 * frexp(least, exponent);
    const uint below = uint(dot(vec4(lessThan(texel_bases, vec4(mantissa))), vec4(1)));
    const uint base = below % texel_steps;
    if (below < texel_steps) --exponent;
    precise vec4 parts = fract(ldexp(fit.eye[base], ivec4(-exponent)));
    phase = fract(parts.xy + parts.zw);
    return ldexp(texel_bases[base], exponent);
}

// `slice` holds two distances along the view's axis.
Cascade fit_cascade(ViewRow view, CascadeFit fit, int side, vec2 slice, float end_bin) {
    // The texel follows the slice's diameter, which no turn of the camera changes.
    const vec2 spread = view.orthographic != 0 ? vec2(1) : slice;
    const vec4 near_edges = fit.edges * spread.x;
    const vec4 far_edges = fit.edges * spread.y;
    const vec4 crossing = abs(far_edges - near_edges.yxwz);
    const float diameter =
        max(length(far_edges.yw - far_edges.xz), length(vec3(max(crossing.xz, crossing.yw), slice.y - slice.x)));
    vec2 phase;
    const float texel = snap_texel(diameter / (side - 2 * shadow_margin - 2), fit, phase);

    // Only the rectangle that the slice covers is drawn. Its size moves in steps, which its depth pyramid prefers.
    vec3 low = vec3(never);
    vec3 high = vec3(-never);
    for (uint i = 0; i < 8; ++i) {
        const vec4 edges = i < 4 ? near_edges : far_edges;
        const vec3 corner = fit.light_from_view * vec3(edges[i & 1], edges[2 + (i >> 1 & 1)], slice[i >> 2]);
        low = min(low, corner);
        high = max(high, corner);
    }
    const vec2 first = floor(low.xy / texel + phase) - shadow_margin;
    const int granule = side / 16 & ~3;
    const ivec2 needed = ivec2(ceil(high.xy / texel + phase) - first) + shadow_margin;
    const ivec2 size = clamp((needed + granule - 1) / granule * granule, granule, side);
    const vec2 shift = phase - (first + vec2(size / 2));
    const float spare_texels = shadow_margin + (fit.earlier_word != fit.first_word ? spare_depth_share * side : 0);
    const vec4 before_end = vec4(-cross(fit.right, fit.down), high.z + spare_texels * texel);
    return Cascade(vec4(fit.right / texel, shift.x), vec4(fit.down / texel, shift.y),
                   before_end / (texel * side * caster_reach), size, texel, end_bin);
}

Projection projection_of(Cascade cascade) {
    return Projection(cascade.x, cascade.y, cascade.z, vec4(0, 0, 0, 1));
}

// Returns the cascade's place in its grid of pages.
ivec2 write_scroll(ViewRow view, CascadeFit fit, CascadeSets earlier, Cascade cascade, uint index, uint side) {
    const uint place = gl_WorkGroupID.x * cascade_count + index;
    ivec2 grid_place;
    Scroll scroll = find_scroll(view, fit, earlier, cascade, side, grid_place);
    scroll.drifts_word = drifts_word(fit.first_word, index, side);
    p.scrolls.at[place] = scroll;
    p.stale.at[place].offset = grid_place % page_texels(side);
    p.stale.at[place].pages_per_pixel = 1.0 / page_texels(side);
    return grid_place;
}

void complete_view(ViewRow view, DepthHistogram histogram, CascadeFit fit, MutableCascadeSets set, CascadeSets earlier,
                   uint index) {
    MutableViews row = MutableViews(p.shadow_views);
    const uint place = gl_WorkGroupID.x * cascade_count + index;
    if (index >= splits.count) {
        row.at[place].world = no_world;
        row.at[place].size = ivec2(1);
        row.at[place].flags &= ~view_of_stale_pages;
        return;
    }
    const float end = splits.ends[index] + histogram.first;
    const float start = (index == 0 ? splits.start : splits.ends[index - 1] - blended_bins) + histogram.first;
    const vec2 slice =
        vec2(distance_at(view, histogram.scale, min(start, end)), distance_at(view, histogram.scale, end));
    const Cascade cascade = fit_cascade(view, fit, int(row.at[place].row_pitch), slice, end);
    const bool was_drawn = fit.has_history != 0 && index < earlier.at[0].count;
    row.at[place].clip_from_world = projection_of(cascade);
    row.at[place].earlier_clip_from_world = projection_of(was_drawn ? earlier_cascade(view, earlier, index) : cascade);
    row.at[place].size = cascade.size;
    row.at[place].center = cascade.size / 2;
    row.at[place].pixels_per_metre = 1 / cascade.texel_metres;
    set.at[0].cascades[index] = cascade;
    if ((row.at[place].flags & view_of_stale_pages) != 0)
        set.at[0].grid_places[index] = write_scroll(view, fit, earlier, cascade, index, row.at[place].row_pitch);
}

// Has the cascades reach toward the eye. If there is no surface, they need only hold the air.
void count_air(ViewRow view, DepthHistogram histogram, CascadeFit fit, int bin) {
    const float beyond = farthest < 0 ? never : distance_at(view, histogram.scale, farthest + 1 + histogram.first);
    const float reach = min(fit.media_reach, beyond);
    const float ahead = distance_at(view, histogram.scale, bin + 0.5 + histogram.first);
    const bool in_air = ahead < reach && ahead > reach * air_start_share;
    const bool in_haze = fit.has_haze != 0 && ahead < beyond && ahead > max(beyond * air_start_share, clear_metres);
    barrier();
    if (p.distance == 0 && (in_air || in_haze)) {
        pixels[bin] += air_pixel_share * view.size.x * view.size.y;
        atomicMin(nearest, bin);
        atomicMax(farthest, bin);
    }
    barrier();
}

void main() {
    const int thread = int(gl_LocalInvocationID.x);
    const CascadeFit fit = p.fits.at[gl_WorkGroupID.x];
    const ViewRow view = p.views.at[fit.view];
    const DepthHistogram histogram = p.histograms.at[fit.view];
    MutableCascadeSets set = MutableCascadeSets(uint64_t(p.atlas) + uint64_t(fit.first_word) * 4);
    CascadeSets earlier = CascadeSets(uint64_t(p.atlas) + uint64_t(fit.earlier_word) * 4);

    pixels[thread] = p.distance > 0 ? 0 : float(p.counts.at[fit.view * depth_bin_count + thread]);
    if (thread == 0) {
        nearest = int(depth_bin_count);
        farthest = -1;
    }
    barrier();
    if (pixels[thread] > 0) {
        atomicMin(nearest, thread);
        atomicMax(farthest, thread);
    }
    barrier();
    count_air(view, histogram, fit, thread);
    for (uint cascade = 0; cascade < cascade_count; ++cascade) {
        end_cascade_with(cascade, thread);
        barrier();
    }
    if (thread == 0)
        splits = p.distance > 0 ? fixed_splits(view, histogram) : choose_splits(view, histogram, fit, earlier);
    memoryBarrierBuffer();
    barrier();
    if (thread < cascade_count) complete_view(view, histogram, fit, set, earlier, thread);
    memoryBarrierBuffer();
    barrier();
    if (thread == 0) {
        set.at[0].origin_high = view.origin_high;
        set.at[0].origin_low = view.origin_low;
        set.at[0].count = splits.count;
        set.at[0].histogram_scale = histogram.scale;
    }
}
