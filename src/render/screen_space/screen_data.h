// What ambient occlusion and screen-space reflections share with their shaders.
#ifndef ORIEL_RENDER_AMBIENT_SCREEN_DATA_H
#define ORIEL_RENDER_AMBIENT_SCREEN_DATA_H

#include "render/core/blur_pyramid_data.h"
#include "render/lighting/lighting_data.h"
#include "render/visibility/queue_data.h"

SHARED_BEGIN

/// A cell of one level of the coarse depths is this many cells of the level below, each way. Level 0 is the pixels.
const uint coarse_shift = 2;
const uint coarse_ratio = 1u << coarse_shift;
const uint coarse_levels = 3;
/// In pixels: a cell of the coarsest level.
const uint coarse_tile_size = 1u << (coarse_shift * coarse_levels);
/// The cells of all levels but 0 in one tile.
const uint coarse_cells_per_tile = 256 + 16 + 1;
/// The cells of level 1 in a tile.
const uint fine_cells_per_tile = 256;

SHARED_MUTABLE_POINTER(DepthBounds, vec2, 8)
SHARED_MUTABLE_POINTER(SparseDepths, float, 4)

/// The shape of what the views see. Every view has as many coarse cells as the largest; see screen.glsl.
struct ScreenAccess {
    Views views;
    VisibilityWords visibility;
    Words geometric_normals;
    DepthBounds bounds;   // of each cell: the stored depths of its nearest and its farthest surface
    SparseDepths sparse;  // of each cell of level 1: the stored depth of one of its pixels
    uvec2 tiles;          // of a view
};

/// Each of 4x4 neighbouring pixels looks in other directions, and a filter then shares what they found.
const uint pattern_side = 4;
/// The pixels that a subgroup of 32 spans, if all its lanes are to have the same place in the pattern.
const uint interleaved_width = 32;
const uint interleaved_height = 16;
/// The pixels of a workgroup that traces mirrors alone.
const uint mirror_tile_width = 16;
const uint mirror_tile_height = 8;

/// For each sparse depth: that, and the width in pixels of the thing that it lies on.
SHARED_MUTABLE_POINTER(Occluders, vec2, 8)

struct MeasureParameters {
    ScreenAccess screen;
    Occluders occluders;
};

struct GtaoParameters {
    ScreenAccess screen;
    Occluders occluders;
    CacheViews cache_views;  // null unless the light is cached
    GBufferImages gbuffer;
    uint target;
    float radius;  // metres; 0 follows the distance
    uint slices;
};

// ReflectionRay::flags, above its view.
const uint reflection_view_mask = 0xffff;
const uint reflection_to_second_image = 1u << 16;
/// Its texel has the sky's light already, and no confidence to add to. Only a hit changes it.
const uint reflection_replaces_sky = 1u << 17;

/// A reflected ray that has left the picture, or has passed behind something.
struct ReflectionRay {
    vec3 origin;
    uint flags;
    vec3 direction;
    uint texel;  // of the atlas; see pack_pixel
    vec3 weight;
    float alpha;          // of its lobe
    vec3 sky;             // that it replaces, exposed
    float probe_spacing;  // at its end, once it has been traced
};
SHARED_SIZE(ReflectionRay, 64)
SHARED_MUTABLE_POINTER(ReflectionRays, ReflectionRay, 16)

struct TraceParameters {
    ScreenAccess screen;
    Reflectors reflectors;
    QueueAccess fallback;  // of ReflectionRays; it has no header unless the light is cached
    BlurPyramidImages picture;
    uint target;
    float max_roughness;
};

struct DenoiseParameters {
    ScreenAccess screen;
    Reflectors reflectors;  // null for occlusion
    ivec2 step;
    uint source;
    uint mirrored;  // in the last pass of reflections: what the mirrors found, by pixel
    uint picture;   // likewise: the same image as `target`
    uint target;
    float largest_value;
    uint padding;
};

SHARED_END

#endif
