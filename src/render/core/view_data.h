// A row of the view table. In shaders, "world" positions are relative to the view's origin, its eye.
#ifndef ORIEL_RENDER_VIEW_DATA_H
#define ORIEL_RENDER_VIEW_DATA_H

#include "proxy/replica_data.h"

SHARED_BEGIN

/// The rows of a matrix from world positions to clip space, where x / w and y / w count pixels right and down from
/// the view's `center`, and z / w is depth: 1 at the near plane, 0 at the far one.
struct Projection {
    vec4 x;
    vec4 y;
    vec4 z;
    vec4 w;
};

// ViewRow::flags.
const uint view_of_casters = 1u << 0;       // a shadow map: it sees only what casts, and that from both sides
const uint view_without_pyramid = 1u << 1;  // is not culled by occlusion; such views come last in their table
const uint view_of_exact_meshes = 1u << 2;  // only scatter has levels of detail
const uint view_labels_faint = 1u << 3;     // what is classed is solid wherever it shows at all
const uint view_of_opaque_props = 1u << 4;  // a shadow map that leaves translucent props to rays
const uint view_of_stale_pages = 1u << 5;   // a shadow map that need draw only its StalePages

/// From this bit up, the flags of a view or a light hold the visibility layers that its mask leaves out.
const uint masked_layers_shift = 8;
const uint first_visibility_layer = 1;

SHARED_FUNCTION uint flags_of_mask(uint visibility_mask) {
    return ~visibility_mask << masked_layers_shift;
}

SHARED_FUNCTION bool has_mask(uint flags) {
    return flags >> masked_layers_shift != 0;
}

SHARED_FUNCTION bool passes_mask(uint flags, uint visibility_layers) {
    return (visibility_layers & ~(flags >> masked_layers_shift)) != 0;
}

/// The world of a view that is to see nothing.
const uint no_world = ~0u;

struct ViewRow {
    Projection clip_from_world;
    Projection earlier_clip_from_world;  // as the view stood when its depth pyramid was built
    vec3 origin_high;
    uint world;
    vec3 origin_low;
    float exposure;  // HDR images hold radiance times this
    ivec2 size;
    ivec2 center;
    ivec2 atlas_offset;  // the views lie side by side in every image and per-pixel buffer
    uint first_pixel;    // of the view in a per-pixel buffer
    uint row_pitch;      // pixels
    vec3 forward;
    uint orthographic;
    vec3 plane_corner;  // the sample of pixel (0, 0): on the plane one metre ahead, or if orthographic, through the eye
    float near;
    vec3 plane_right;        // from one pixel's sample to the next
    float pixels_per_metre;  // one metre ahead; if pixels are not square, the larger of the two
    vec3 plane_down;
    float gradient_scale;  // below 1 when many samples share a pixel, so that textures stay sharp
    vec2 depth_terms;      // see view_distance
    uint flags;
    float time;         // of its world, in seconds
    vec3 camera;        // the eye whose distances choose what is scattered; not 0 only in a shadow map
    uint cut;           // see ViewProxy
    uint replica;       // likewise
    uint lighting;      // its row among the WorldLightings
    uint place;         // of its picture in a batch's arrays
    uint sample_index;  // counts the samples of a still, and under TAA the frames; else 0
};
SHARED_SIZE(ViewRow, 304)
SHARED_POINTER(Views, ViewRow, 16)

SHARED_END

#endif
