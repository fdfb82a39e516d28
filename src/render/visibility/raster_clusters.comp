// A subgroup, or a few lanes, for each cluster: snaps its vertices, draws its small triangles a thread each, and queues
// the rest.
#version 460
#extension GL_EXT_control_flow_attributes : require

#include "render/visibility/coverage.glsl"
#include "render/visibility/fragment.glsl"
#include "render/visibility/pages.glsl"
#include "render/visibility/queue.glsl"

layout(constant_id = 4) const bool tiny = false;
const bool lists_deep = output_kind == output_deep_triangles;

const uint tiny_vertices = lane_count * tiny_vertices_per_lane;
const uint vertices_per_subgroup = tiny_vertices > cluster_max_vertices ? tiny_vertices : cluster_max_vertices;
shared ScreenVertex snapped[subgroups_per_group][vertices_per_subgroup];

// The x of a vertex that cannot be snapped. It puts any triangle of that vertex among the large ones.
const int unclipped = -(1 << 30);

// A triangle is small if its bounds, with rows padded to a power of two, fit the bits of a word. An alpha-tested one
// may be larger, since a piece must fetch all its data again, and so may any that a camera sees among scattered plants,
// whose blades and stems would leave most of a subgroup idle. Layers may not: their deep passes go by one word.
const int word_samples = 32;
const bool goes_by_rows =
    (uint(programmed) | uint(any_scatter) * uint(output_kind != output_depth)) * uint(output_kind < output_layers) != 0;

// See store_fragment_run.
const bool stores_runs = uint(!programmed) * uint(output_kind == output_visibility) != 0;

// With fewer clusters than this the GPU has room to spare, and the pass takes as long as its slowest thread.
const uint busy_clusters = 16384;

// What the cluster's triangles share.
ViewRow view;
uint view_index;
ClusterReader cluster;
uint instance_flags;
Cutout cutout;

int small_samples() {
    return goes_by_rows && queue_length(p.work) >= busy_clusters ? 8 * word_samples : word_samples;
}

// The last of the samples is bit 0.
uint covered_samples(Edges edges, int row_bits, int count) {
    uint covered = 0;
    for (int index = 0; index < count; index += 4) {
        ivec3 values = edges.at + edges.right * (index & ((1 << row_bits) - 1)) + edges.down * (index >> row_bits);
        [[unroll]] for (int i = 0; i < 4; ++i) {
            covered = covered << 1 | ~uint(values.x | values.y | values.z) >> 31;
            values += edges.right;
        }
    }
    return covered;
}

ivec2 sample_at(PixelRange range, int row_bits, int index) {
    return range.first + ivec2(index & ((1 << row_bits) - 1), index >> row_bits);
}

void store_word(uint covered, int sample_count, PixelRange range, int row_bits, DepthPlane plane, uint id) {
    do {
        uint indices[fragment_run];
        float depths[fragment_run];
        [[unroll]] for (int i = 0; i < fragment_run; ++i) {
            const int bit = findMSB(covered);
            const ivec2 pixel = sample_at(range, row_bits, sample_count - 1 - bit);
            indices[i] = pixel_index(view, pixel);
            depths[i] = covered != 0 && pixel.x <= range.last.x ? depth_at(plane, pixel) : 0;
            covered &= ~(1u << max(bit, 0));
        }
        store_fragment_run(id, indices, depths);
    } while (covered != 0);
}

// Coverage is found first, four samples at a time, and only then are the covered ones written. Lanes then wait for
// each other through the cheap loop over bounds, but not through the costly one over fragments.
void draw_word(ScreenTriangle triangle, uvec3 corners, PixelRange range, int row_bits, uint id) {
    const int sample_count = (range.last.y - range.first.y + 1) << row_bits;
    uint covered = covered_samples(edges_at(triangle, range.first, false), row_bits, sample_count);
    if (covered == 0) return;

    const DepthPlane plane = depth_plane(triangle, float(narrow_area(triangle)));
    Shading shading = begin_whole_triangle(view, id, cutout, cluster, corners, triangle);
    if (stores_runs) {
        store_word(covered, sample_count, range, row_bits, plane, id);
        return;
    }
    bool has_deep = false;
    do {
        const int bit = findMSB(covered);
        const ivec2 pixel = sample_at(range, row_bits, sample_count - 1 - bit);
        covered ^= 1u << bit;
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

// A fragment mostly waits for memory, so the next three ask for several pixels of a row before they use any.
int draw_opaque_run(uint id, DepthPlane plane, RowWalk walk) {
    uint indices[fragment_run];
    float depths[fragment_run];
    [[unroll]] for (int i = 0; i < fragment_run; ++i) {
        const ivec2 pixel = walk.pixel + ivec2(i, 0);
        indices[i] = pixel_index(view, pixel);
        depths[i] = pixel.x <= walk.last_x ? depth_at(plane, pixel) : 0;
    }
    store_fragment_run(id, indices, depths);
    return fragment_run;
}

int draw_exposed_run(Shading shading, DepthPlane plane, RowWalk walk, int last_column) {
    const int run = 4;
    uint exposed = 0;
    [[unroll]] for (int i = 0; i < run; ++i) {
        const ivec2 pixel = ivec2(min(walk.pixel.x + i, last_column), walk.pixel.y);
        exposed |= (uint(!is_behind(view, pixel, depth_at(plane, pixel))) & uint(walk.pixel.x + i <= walk.last_x)) << i;
    }
    for (; exposed != 0; exposed &= exposed - 1) {
        const ivec2 pixel = walk.pixel + ivec2(findLSB(exposed), 0);
        write_exposed_fragment(shading, view, pixel, depth_at(plane, pixel));
    }
    return run;
}

int draw_shadow_run(Shading shading, DepthPlane plane, RowWalk walk) {
    const int run = 3;
    const Mask mask = Mask(cutout.mask.map, cutout.mask.cutoff, false, true);
    bool passes[run];
    [[unroll]] for (int i = 0; i < run; ++i)
        passes[i] = passes_mask(mask, shading.planes, walk.pixel + ivec2(i, 0));
    [[unroll]] for (int i = 0; i < run; ++i) {
        const ivec2 pixel = walk.pixel + ivec2(i, 0);
        const float depth = depth_at(plane, pixel);
        if (passes[i] && depth > 0 && pixel.x <= walk.last_x) store_fragment(shading.id, view, pixel, depth);
    }
    return run;
}

// Draws those of the next pixels of a row that are covered, and returns how many it has passed.
int draw_run(Shading shading, DepthPlane plane, RowWalk walk, int last_column) {
    if (stores_runs && settles_ties) return draw_opaque_run(shading.id, plane, walk);
    if (tests_depth_first) return draw_exposed_run(shading, plane, walk, last_column);
    if (programmed && any_scatter && output_kind == output_depth && cutout.mask.is_leafy_caster && !cutout.is_graph &&
        cutout.mask.map.image != no_texture && cutout.mask.cutoff != 0)
        return draw_shadow_run(shading, plane, walk);
    if (walk.pixel.x <= walk.last_x) write_fragment(shading, view, walk.pixel, depth_at(plane, walk.pixel));
    return 1;
}

// One loop serves all rows, so that a lane with a short row does not wait for one with a long row.
void draw_rows(ScreenTriangle triangle, uvec3 corners, PixelRange range, uint id) {
    RowWalk walk = begin_rows(triangle, range);
    while (walk.pixel.x > walk.last_x && walk.pixel.y < range.last.y) next_row(walk, range);
    if (walk.pixel.x > walk.last_x) return;

    const DepthPlane plane = depth_plane(triangle, float(narrow_area(triangle)));
    Shading shading = begin_whole_triangle(view, id, cutout, cluster, corners, triangle);
    do {
        walk.pixel.x += draw_run(shading, plane, walk, range.last.x);
        if (walk.pixel.x > walk.last_x) next_row(walk, range);
    } while (walk.pixel.y <= range.last.y);
}

void draw_triangle(ScreenTriangle triangle, uvec3 corners, uint id) {
    const PixelRange range = pixel_range(triangle, view);
    const ivec2 extent = highest(triangle) - lowest(triangle);
    const bool clipped = lowest(triangle).x == unclipped;
    if (is_empty(range) && !clipped) return;

    uint index;
    if (clipped || max(extent.x, extent.y) >= tile_size * subpixels || (programmed && cutout.clear_lobes != 0)) {
        if (!lists_deep && reserve_one(p.large, true, index)) MutableWords(p.large.items).at[index] = id;
        return;
    }
    const int area = narrow_area(triangle);
    if (area == 0 || !shows_face(area > 0, instance_flags)) return;
    if (programmed && output_kind == output_depth && is_kept(p.stale, view, view_index, range.first, range.last))
        return;
    if (area < 0) {
        triangle = reversed(triangle);
        corners = corners.xzy;
    }

    const ivec2 size = range.last - range.first + 1;
    const int row_bits = max(findMSB(size.x - 1) + 1, 2);
    if (size.y << row_bits > small_samples()) {
        if (lists_deep || !reserve_one(p.pieces, true, index)) return;
        const uint flags = piece_is_whole | (area < 0 ? piece_is_reversed : 0);
        Pieces(p.pieces.items).at[index] = Piece(triangle, id, view_index | flags, pack_pixel(range.first));
    } else if (goes_by_rows) {
        draw_rows(triangle, corners, range, id);
    } else {
        draw_word(triangle, corners, range, row_bits, id);
    }
}

void main() {
    const uint lanes = tiny ? min(tiny_cluster_lanes(programmed), lane_count) : lane_count;
    const uint team = tiny ? gl_SubgroupInvocationID / lanes : 0;
    const uint lane = gl_SubgroupInvocationID % lanes;
    const uint first_vertex = team * lanes * tiny_vertices_per_lane;
    const uint index = subgroup_index() * (lane_count / lanes) + team;
    if (index >= queue_length(p.work)) return;

    const uint slot = p.first_slot + index;
    const VisibleCluster visible = p.visible.at[slot];
    view_index = view_of(visible);
    view = p.views.at[view_index];
    cluster = open_cluster(visible.address);
    const InstanceInView placement = fetch_instance(p.scene, view, visible.instance);

    if (programmed) cutout = open_cutout(view, placement);
    // Vertex colours and textures only lower an alpha, so this spares the labels a pane of faint glass.
    if (programmed && !cutout.is_graph && cutout.alpha < cutout.mask.cutoff) return;
    for (uint vertex = lane; vertex < vertex_count(cluster.header); vertex += lanes) {
        const vec4 clip = fetch_vertex(cluster, placement, view, vertex).clip;
        ScreenVertex screen = snap(clip, view);
        if (needs_clipping(clip)) screen.position.x = unclipped;
        snapped[gl_SubgroupID][first_vertex + vertex] = screen;
    }
    subgroupMemoryBarrierShared();
    subgroupBarrier();

    instance_flags = placement.flags;
    settles_ties = may_tie(visible.instance);
    for (uint number = lane; number < triangle_count(cluster.header); number += lanes) {
        const uvec3 corners = read_corners(cluster, number);
        const uvec3 places = first_vertex + corners;
        const ScreenTriangle triangle =
            join(snapped[gl_SubgroupID][places.x], snapped[gl_SubgroupID][places.y], snapped[gl_SubgroupID][places.z]);
        draw_triangle(triangle, corners, slot << id_triangle_bits | number);
    }
}
