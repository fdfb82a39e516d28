// What the visibility passes hand to each other, and to shading.
#ifndef ORIEL_RENDER_VISIBILITY_DATA_H
#define ORIEL_RENDER_VISIBILITY_DATA_H

#include "render/core/view_data.h"
#include "render/scene/scene_data.h"
#include "render/visibility/queue_data.h"

SHARED_BEGIN

// A pixel of the visibility buffer is its depth's bits above an id, or 0 where nothing is hit. The id is a slot in
// the list of visible clusters, above the number of a triangle in that cluster.
const uint id_triangle_bits = 7;
const uint max_visible_slots = 1u << (32 - id_triangle_bits);

struct VisibleCluster {
    uint64_t address;
    uint instance;
    uint view_and_master;  // 16 bits each
};
SHARED_SIZE(VisibleCluster, 16)

/// Culling looks at this many siblings at once, a lane each.
const uint siblings_per_item = 8;

/// Consecutive cells, instances, nodes or clusters for one view to test.
struct CullItem {
    uint64_t address;    // of the first node or cluster
    uint index;          // their instance; or the first cell or instance
    uint view_and_mask;  // 16 bits each; the mask says which siblings to test
};
SHARED_SIZE(CullItem, 16)

/// A triangle on the grid of 1/256 pixel, on which pixel (x, y) has its sample at 256 (x, y).
struct ScreenTriangle {
    ivec2 a;
    ivec2 b;
    ivec2 c;
    vec3 depths;
};

/// The side of a tile, and of the largest medium triangle, in pixels.
const int tile_size = 64;

/// Where each fragment waits for an alpha test or for its atomic, the tiles of large triangles are cut into strips of
/// this many rows.
const int strip_rows = 16;

// Piece::view holds these above the view's index.
const uint piece_is_strip = 1u << 16;
const uint piece_is_whole = 1u << 17;     // its triangle is as it was snapped, with nothing clipped off
const uint piece_is_reversed = 1u << 18;  // its last two corners have changed places

/// The part of a triangle within a tile. Its corners run clockwise on screen.
struct Piece {
    ScreenTriangle triangle;
    uint id;
    uint view;
    uint corner;  // the tile's first pixel; x and y in 16 bits each
};
SHARED_SIZE(Piece, 48)

/// How far from a view's centre a vertex may lie unclipped, in pixels. It is half the largest viewport that devices
/// offer, so that the hardware never clips what the compute path snapped.
const float guard_band = 8192.0f;

const uint pyramid_max_levels = 15;

/// Rows of the depth pyramid are padded to whole vectors of four texels.
SHARED_FUNCTION int pyramid_row_texels(int view_width, int level) {
    return (((view_width - 1) >> level) + 4) & ~3;
}

SHARED_POINTER(VisibleClusters, VisibleCluster, 16)
SHARED_POINTER(VisibilityWords, uvec2, 8)  // id, depth
SHARED_POINTER(PyramidTexels, float, 4)

/// A view that is kept from frame to frame lies under a grid of this many pages each way.
const int page_grid_side = 32;

/// The pages of such a view that must be drawn again.
struct StalePages {
    ivec2 offset;  // of the view's first pixel in the first page
    float pages_per_pixel;
    uint padding;
    uint rows[page_grid_side];  // a bit for each page
};
SHARED_SIZE(StalePages, 144)
SHARED_MUTABLE_POINTER(StalePageTable, StalePages, 16)

// What culling is looking at.
const uint cull_cells = 0;
const uint cull_instances = 1;
const uint cull_nodes = 2;
const uint cull_clusters = 3;

// What a step of culling goes through.
const uint from_queue = 0;
const uint from_cells = 1;  // all of them, or all their instances
const uint from_scatter_cells = 2;
const uint from_replica = 3;  // the instances of the view's own replica

// What becomes of that which the depth pyramid hides.
const uint occlusion_off = 0;
const uint occlusion_early = 1;  // it was hidden a frame ago; test it again later
const uint occlusion_late = 2;   // drop it

/// A cluster no larger than this, as the coarsest levels of detail are, gets a few lanes rather than a subgroup.
/// Where there is scatter, most such are far plants, which are larger and have leaves: their bin is then programmed.
SHARED_FUNCTION uint tiny_cluster_lanes(bool programmed) {
    return programmed ? 8 : 4;
}
const uint tiny_vertices_per_lane = 4;
const uint tiny_triangles_per_lane = 8;

// Where culling sends what passes: down the hierarchy, or to a bin of visible clusters.
const uint to_next_level = 0;  // instances after cells; else nodes
const uint to_clusters = 1;
const uint to_opaque_bin = 2;
const uint to_tiny_bin = 3;
const uint to_programmed_bin = 4;               // with an alpha test or a vertex offset
const uint to_translucent_bin = to_next_level;  // of clusters, which have none
const uint cull_output_count = 5;

struct CullParameters {
    SceneTables scene;
    Views views;
    PyramidTexels pyramid;
    Words pyramid_levels;  // for each view, where each of pyramid_max_levels begins
    StalePageTable stale;  // by view
    QueueAccess tested;
    QueueAccess deferred;
    QueueAccess outputs[cull_output_count];
    uint source_count;  // the cells that a first step goes through, or the instances of a replica
    float error_pixels;
    uint first_replica_instance;
    uint padding;
};

struct PyramidParameters {
    Views views;
    Words depths;
    MutableWords pyramid;
    Words pyramid_levels;
    MutableWords groups_done;  // for each view
    uint words_per_pixel;      // the depth is the last
    uint padding;
};

// What the rasterizer writes.
const uint output_visibility = 0;         // a fragment that loses to an equal depth is queued as a Tie
const uint output_stable_visibility = 1;  // every tie is settled at once, which is slower but needs no queue
const uint output_depth = 2;              // 32 bits a pixel
const uint output_overdraw = 3;           // visibility, and a count of fragments

const uint output_layers = 4;          // the fragments before the target's, which is only read, go to LayerAccess
const uint output_deep_triangles = 5;  // nothing: small triangles with a deep fragment are queued as pieces

/// A pixel keeps this many translucent fragments, the nearest.
const uint exact_layers = 8;
const uint deep_pixel = 1u << 31;

/// Once the nearest layers are blended, a pixel with more has `deep_pixel` plus the place of its DeepPixel as its
/// count, and the bits of the depth at which its deep layers begin.
struct LayerCount {
    uint count;
    uint depth;  // of the farthest fragment that was not kept, with its bits inverted
};
SHARED_MUTABLE_POINTER(LayerCounts, LayerCount, 8)

struct LayerAccess {
    LayerCounts counts;
    uint64_t planes;  // `exact_layers` visibility buffers, in no order
    uint plane_pixels;
    uint expects_deep;  // else the planes are not cleared, and hold the first fragments to come
};

/// The pixels that the lanes of one subgroup cover: see `lane_pixel_in`.
struct PixelBlock {
    uint place;  // among the blocks of its view; x and y in 16 bits each
    uint view;
};
SHARED_MUTABLE_POINTER(PixelBlocks, PixelBlock, 8)

struct ListBlocksParameters {
    Views views;
    LayerCounts counts;
    QueueAccess blocks;
};

struct CopyPixelsParameters {
    Views views;
    VisibilityWords source;
    MutableWords target;
};

struct Tie {
    uvec2 loser;  // as in VisibilityWords
    uint pixel;
};
SHARED_MUTABLE_POINTER(Ties, Tie, 4)

struct SettleTiesParameters {
    SceneTables scene;
    VisibleClusters visible;
    MutableWords target;
    QueueAccess ties;
};

struct RasterParameters {
    SceneTables scene;
    Views views;
    VisibleClusters visible;
    MutableWords target;
    MutableWords overdraw;
    LayerAccess layers;
    StalePageTable stale;  // by view
    QueueAccess work;      // clusters, large triangles or pieces
    QueueAccess large;     // ids of triangles to clip or to cut into tiles
    QueueAccess pieces;
    QueueAccess drawn;  // large triangles for the hardware
    QueueAccess ties;
    ivec2 draw_center;  // where the hardware back end puts every view's centre
    uint first_slot;    // of `work` among the visible clusters
    uint padding;
};

SHARED_END

#endif
