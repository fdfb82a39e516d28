// A subgroup, or a few lanes, for each cluster: snaps its vertices, draws its small triangles a thread each, and queues
// the rest.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/visibility/coverage.glsl"
#include "render/visibility/fragment.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 4) const bool tiny = false;
const bool lists_deep = output_kind == output_deep_triangles;

shared ScreenVertex snapped[subgroups_per_group][cluster_max_vertices];

// The x of a vertex that cannot be snapped. It puts any triangle of that vertex among the large ones.
const int unclipped = -(1 << 30);

// A triangle is small if its bounds, with rows padded to a power of two, fit the bits of a word. An alpha-tested one
// may take several words, since a piece must fetch all its data again. Layers may not: their deep passes go by one
// word.
const int word_samples = 32;
const bool takes_words = uint(programmed) * uint(output_kind != output_layers) != 0;

// With fewer clusters than this the GPU has room to spare, and the pass takes as long as its slowest thread.
const uint busy_clusters = 16384;

int small_samples() {
    return takes_words && queue_length(p.work) >= busy_clusters ? 8 * word_samples : word_samples;
}

// Which of `count` samples, from `first` on, are covered. The last is bit 0.
uint covered_samples(Edges edges, int row_bits, int first, int count) {
    uint covered = 0;
    for (int index = first; index < first + count; index += 4) {
        ivec3 values = edges.at + edges.right * (index & ((1 << row_bits) - 1)) + edges.down * (index >> row_bits);
        [[unroll]] for (int i = 0; i < 4; ++i) {
            covered = covered << 1 | ~uint(values.x | values.y | values.z) >> 31;
            values += edges.right;
        }
    }
    return covered;
}

// Moves `end` on to that of the next word with a covered sample, if there is one.
uint next_covered(Edges edges, int row_bits, int sample_count, inout int end) {
    uint covered = 0;
    do {
        const int first = end;
        end = takes_words ? min(end + word_samples, sample_count) : sample_count;
        covered = covered_samples(edges, row_bits, first, end - first);
    } while (takes_words && covered == 0 && end < sample_count);
    return covered;
}

// Coverage is found first, four samples at a time, and only then are the covered ones written. Lanes then wait for
// each other through the cheap loop over bounds, but not through the costly one over fragments.
void draw_small(ScreenTriangle triangle, bool is_reversed, PixelRange range, int row_bits, View view, uint view_index,
                uint id) {
    const Edges edges = edges_at(triangle, range.first, false);
    const int row_mask = (1 << row_bits) - 1;
    const int sample_count = (range.last.y - range.first.y + 1) << row_bits;
    int end = 0;
    uint covered = next_covered(edges, row_bits, sample_count, end);
    if (covered == 0) return;

    const DepthPlane plane = depth_plane(triangle, float(narrow_area(triangle)));
    Shading shading = begin_triangle(view, id, true, is_reversed ? reversed(triangle) : triangle);
    bool has_deep = false;
    do {
        const int bit = findMSB(covered);
        const int index = end - 1 - bit;
        const ivec2 pixel = range.first + ivec2(index & row_mask, index >> row_bits);
        covered ^= 1u << bit;
        if (takes_words && covered == 0) covered = next_covered(edges, row_bits, sample_count, end);
        if (pixel.x > range.last.x) continue;
        if (lists_deep) {
            has_deep = has_deep || is_deep(p.layers.counts.at[pixel_index(view, pixel)], depth_at(plane, pixel));
        } else {
            write_fragment(shading, view, pixel, depth_at(plane, pixel));
        }
    } while (covered != 0);
    uint index;
    if (lists_deep && reserve_one(p.pieces, has_deep, index)) {
        Pieces(p.pieces.items).at[index] = Piece(triangle, id, view_index, pack_pixel(range.first));
    }
}

void draw_triangle(ScreenTriangle triangle, View view, uint view_index, uint instance_flags, uint id) {
    const PixelRange range = pixel_range(triangle, view);
    const ivec2 extent = highest(triangle) - lowest(triangle);
    const bool clipped = lowest(triangle).x == unclipped;
    if (is_empty(range) && !clipped) return;

    uint index;
    if (clipped || max(extent.x, extent.y) >= tile_size * subpixels) {
        if (!lists_deep && reserve_one(p.large, true, index)) MutableWords(p.large.items).at[index] = id;
        return;
    }
    const int area = narrow_area(triangle);
    if (area == 0 || !shows_face(area > 0, instance_flags)) return;
    if (area < 0) triangle = reversed(triangle);

    const ivec2 size = range.last - range.first + 1;
    const int row_bits = max(findMSB(size.x - 1) + 1, 2);
    if (size.y << row_bits <= small_samples()) {
        draw_small(triangle, area < 0, range, row_bits, view, view_index, id);
    } else if (!lists_deep && reserve_one(p.pieces, true, index)) {
        const uint flags = piece_is_whole | (area < 0 ? piece_is_reversed : 0);
        Pieces(p.pieces.items).at[index] = Piece(triangle, id, view_index | flags, pack_pixel(range.first));
    }
}

void main() {
    const uint lanes = tiny ? tiny_cluster_lanes : lane_count;
    const uint team = tiny ? gl_SubgroupInvocationID / lanes : 0;
    const uint lane = gl_SubgroupInvocationID % lanes;
    const uint first_vertex = team * tiny_cluster_vertices;
    const uint index = subgroup_index() * (lane_count / lanes) + team;
    if (index >= queue_length(p.work)) return;

    const uint slot = p.first_slot + index;
    const VisibleCluster visible = p.visible.at[slot];
    const View view = p.views.at[view_of(visible)];
    ClusterReader cluster = open_cluster(visible.address);
    const Placement placement = fetch_instance(p.scene, view, visible.instance);

    for (uint vertex = lane; vertex < vertex_count(cluster.header); vertex += lanes) {
        const vec4 clip = fetch_vertex(cluster, placement, view, vertex).clip;
        ScreenVertex screen = snap(clip, view);
        if (needs_clipping(clip)) screen.position.x = unclipped;
        snapped[gl_SubgroupID][first_vertex + vertex] = screen;
    }
    subgroupMemoryBarrierShared();
    subgroupBarrier();

    for (uint number = lane; number < triangle_count(cluster.header); number += lanes) {
        const uvec3 corners = first_vertex + read_corners(cluster, number);
        const ScreenTriangle triangle = join(snapped[gl_SubgroupID][corners.x], snapped[gl_SubgroupID][corners.y],
                                             snapped[gl_SubgroupID][corners.z]);
        draw_triangle(triangle, view, view_of(visible), placement.flags, slot << id_triangle_bits | number);
    }
}
