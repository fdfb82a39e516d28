#ifndef ORIEL_RENDER_SHADOW_DATA_H
#define ORIEL_RENDER_SHADOW_DATA_H

#include "render/scene/changed_boxes_data.h"
#include "render/visibility/visibility_data.h"

SHARED_BEGIN

const uint cascade_count = 4;
const uint cube_faces = 6;

/// The texels that a map keeps around what it must cover, for the filter and the bias.
const int shadow_margin = 6;

/// A view's first suns each have a channel of the shadow mask.
const uint mask_channels = 4;

/// Cuts a view into slices that are each about as long as they are wide. A distance's bin is `scale` times its
/// logarithm, or if the view is orthographic, times itself. Cascades end on whole bins, so they do not follow every
/// move of the camera.
struct DepthHistogram {
    float scale;
    float first;  // the whole bin at or before the near plane
};
SHARED_POINTER(DepthHistograms, DepthHistogram, 8)

/// Pixels are counted on this many bins from the first.
const uint depth_bin_count = 256;

/// Over this many bins before its end, a cascade gives way to the next.
const float blended_bins = 0.25f;

/// A cascade's texel is one of these times a power of two.
const uint texel_steps = 4;
const vec4 texel_bases = vec4(1.0f, 1.1875f, 1.4375f, 1.6875f);

struct Cascade {
    vec4 x;  // the rows of its Projection
    vec4 y;
    vec4 z;
    ivec2 size;  // the part of its square that is drawn
    float texel_metres;
    float end_bin;
};
SHARED_SIZE(Cascade, 64)

/// The cascades of one sun in one view. It lies in the atlas, before their texels.
struct CascadeSet {
    Cascade cascades[cascade_count];
    vec3 origin_high;
    uint count;
    vec3 origin_low;
    float histogram_scale;
    ivec2 grid_places[cascade_count];  // of each one's first texel, in a grid of pages that is fixed in the world
};
const uint cascade_set_words = 128;
SHARED_SIZE(CascadeSet, 320)
SHARED_POINTER(CascadeSets, CascadeSet, 16)

/// In the atlas, the texels of a cascade follow those of the cascades before it.
SHARED_FUNCTION uint cascade_word(uint set_word, uint cascade, uint side) {
    return set_word + cascade_set_words + cascade * side * side;
}

const uint pages_per_cascade = page_grid_side * page_grid_side;

/// Each page of a kept cascade has a drift: how far its shadows may have moved since it was drawn, where 1 is as far
/// as is allowed. Those lie after the texels of all the cascades.
SHARED_FUNCTION uint drifts_word(uint set_word, uint cascade, uint side) {
    return cascade_word(set_word, cascade_count, side) + cascade * pages_per_cascade;
}

/// However a cascade lies in the grid, the grid covers it.
SHARED_FUNCTION int page_texels(uint side) {
    return (int(side) + page_grid_side - 2) / (page_grid_side - 1);
}

/// How a kept cascade takes over the texels of one of the frame before.
struct Scroll {
    ivec2 shift;        // is added to a texel to find it in the source
    ivec2 source_size;  // 0 if there is no source
    ivec2 first_page;   // in the grid, which wraps around
    uint source_word;
    uint source_drifts_word;
    uint drifts_word;
    float depth_shift;  // is added to the source's depths
    float drift;        // that this frame adds to all pages
    float eye_metres;   // how far the camera has moved
    float seconds;      // that have passed
    uint turn;          // see CascadeFit
    uvec2 padding;
};
SHARED_SIZE(Scroll, 64)
SHARED_MUTABLE_POINTER(Scrolls, Scroll, 16)

/// What fitting a CascadeSet starts from.
struct CascadeFit {
    vec4 edges;  // of the view: see ViewProxy
    // The eye along `right` (x, z) and `down` (y, w), over each of texel_bases, in high (xy) and low (zw) parts.
    vec4 eye[texel_steps];
    mat3 light_from_view;  // from the view's right, up and ahead to the light's right, down and ahead
    vec3 right;
    vec3 down;
    uint view;
    uint first_word;    // of the set in the atlas
    uint earlier_word;  // of the set of an earlier frame; it is the same unless the cascades are kept
    uint has_history;   // whether the atlas holds that set
    uint scrolls;       // whether its texels still hold, too
    float seconds;      // since that frame
    uint turn;          // counts the frames that have drawn these cascades
    float media_reach;  // how far ahead fog, water or particles may lie before the surfaces; 0 without any
    uint has_haze;      // whether the atmosphere lies before them
};
SHARED_SIZE(CascadeFit, 176)
SHARED_POINTER(CascadeFits, CascadeFit, 16)

/// The shadow of one light in one view.
struct LightShadow {
    vec3 right;  // of the maps; their third axis is the way that the light shines. A cube follows the world's axes
    uint light;  // among those of the world
    vec3 down;
    uint first_word;  // in the atlas
    vec2 depth_terms;
    float texels_per_metre;  // one metre ahead; 0 for a sun with cascades
    int side;
    uint faces;        // 1 or cube_faces; 0 for a sun
    vec3 center;       // of a sun's map of the scene, from the view's origin
    float sun_radius;  // in radians
    uvec3 padding;
};
SHARED_SIZE(LightShadow, 80)
SHARED_POINTER(LightShadows, LightShadow, 16)
SHARED_POINTER(ShadowRuns, uvec2, 8)

/// All that a shader needs to find how much of a light reaches a pixel.
struct ShadowAccess {
    Words atlas;
    LightShadows shadows;
    ShadowRuns runs;     // each view's first shadow and their count; they go by `light`, which puts the suns first
    float error_pixels;  // of the levels of detail
    uint padding;
};
SHARED_SIZE(ShadowAccess, 32)

/// Counting bins and clearing maps give a thread this many pixels each way.
const uint shadow_pixels_per_thread = 4;

struct CountDepthsParameters {
    Views views;
    VisibilityWords visibility;
    LayerAccess layers;
    DepthHistograms histograms;
    MutableWords counts;  // bin_count for each view
};

struct FitCascadesParameters {
    Views views;
    DepthHistograms histograms;
    Words counts;
    CascadeFits fits;
    MutableWords atlas;
    Views shadow_views;  // cascade_count for each fit, which it completes
    Scrolls scrolls;     // beside those; absent if none is kept
    StalePageTable stale;
    float distance;  // ShadowSettings::distance
    uint padding;
};

// What a pass looks through for moving shadows.
const uint drift_of_scatter = 0;
const uint drift_of_changes = 1;
const uint drift_of_graphs = 2;  // the instances whose shape a material graph makes

struct MeasureDriftParameters {
    SceneTables scene;
    Views shadow_views;
    Scrolls scrolls;
    StalePageTable stale;
    CasterBoxes boxes;
    MutableWords steps;  // for each page of each cascade, the float that this frame adds to its drift
    uint first;
    uint count;
    float allowed_texels;
    uint has_moving_graphs;
};

struct ChoosePagesParameters {
    Views shadow_views;
    Scrolls scrolls;
    StalePageTable stale;
    Words steps;
    MutableWords atlas;
};

struct ClearMapsParameters {
    Views shadow_views;
    Scrolls scrolls;
    StalePageTable stale;
    MutableWords atlas;
};

struct ShadowMaskParameters {
    Views views;
    VisibilityWords visibility;
    Words geometric_normals;
    ShadowAccess shadows;
    uint target;
    uint padding;
};

SHARED_END

#endif
