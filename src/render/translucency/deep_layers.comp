// Goes over the translucent triangles again, for their fragments that the planes had no room for: once to sum their
// moments, and once to sum their light by the transmittance that those give.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "gpu/parameters.glsl"
#include "render/translucency/deep.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 2) const bool sums_light = false;

LARGE_PARAMETERS(DeepParameters);

struct Shading {
    uint id;
    uint view_index;
};

#include "render/translucency/layer.glsl"
#include "render/visibility/piece.glsl"

const float least_transmittance = 1e-4;

void sum_moments(uint record, Layer layer, float absorbance, float place) {
    const vec4 absorbances = -log(max(vec4(layer.through, layer.direct), 1e-20));
    [[unroll]] for (int i = 0; i < 4; ++i)
        atomicAdd(p.deep.at[record].absorbances[i], to_sum(absorbances[i]));
    [[unroll]] for (int power = 0; power < 5; ++power) {
        atomicAdd(p.deep.at[record].moments[power], to_sum(absorbance));
        absorbance *= place;
    }
}

void sum_light(uint record, Layer layer, float absorbance, float place) {
    const int64_t sums[5] = p.deep.at[record].moments;
    const float total = float(sums[0]) / deep_sum_unit;
    const float share = total > 0 ? share_before(vec4(sums[1], sums[2], sums[3], sums[4]) / float(sums[0]), place) : 0;
    // The share holds half of the layer's own. The floor leaves something to normalize behind a misjudged wall.
    const float transmittance = max(exp(-max(total * share - absorbance / 2, 0)), least_transmittance);
    const vec4 weighed = vec4(min(layer.light, largest_deep_light), 1 - exp(-absorbance)) * transmittance;
    [[unroll]] for (int i = 0; i < 4; ++i)
        atomicAdd(p.deep.at[record].light[i], to_sum(weighed[i]));
}

void take_fragment(Shading shading, ViewRow view, ivec2 pixel, float depth) {
    const uint index = pixel_index(view, pixel);
    const LayerCount counted = p.shading.layers.counts.at[index];
    if (!(depth > 0) || !is_deep(counted, depth) || floatBitsToUint(depth) < p.shading.opaque.at[index].y) return;
    const Layer layer = shade_layer(view, shading.view_index, pixel, shading.id, depth, true);
    if (layer.cover == 0) return;

    const uint record = counted.count - deep_pixel;
    const float place =
        clamp((warp(view, depth) - p.deep.at[record].first_place) * p.deep.at[record].place_scale, 0, 1) * 2 - 1;
    const float absorbance = -log(clamp(dot(layer.through, vec3(1)) / 3, least_transmittance, 1));
    if (sums_light) {
        sum_light(record, layer, absorbance, place);
    } else {
        sum_moments(record, layer, absorbance, place);
    }
}

void main() {
    softens_shadows = false;
    const uint index = thread_index() / p.lanes_per_piece;
    if (index >= queue_length(p.work)) return;
    const Piece piece = Pieces(p.work.items).at[index];
    scan_piece(piece, p.rays.views.at[view_of(piece)], Shading(piece.id, view_of(piece)),
               gl_SubgroupInvocationID % p.lanes_per_piece, p.lanes_per_piece);
}
