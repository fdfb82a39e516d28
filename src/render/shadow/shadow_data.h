#ifndef ORIEL_RENDER_SHADOW_DATA_H
#define ORIEL_RENDER_SHADOW_DATA_H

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
};
const uint cascade_set_words = 128;
SHARED_SIZE(CascadeSet, 288)
SHARED_POINTER(CascadeSets, CascadeSet, 16)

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
    uint has_history;   // whether the atlas holds the set of an earlier frame
    float media_reach;  // how far ahead fog, water or particles may lie before the surfaces; 0 without any
    uint has_haze;      // whether the atmosphere lies before them
};
SHARED_SIZE(CascadeFit, 160)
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
    float distance;      // ShadowSettings::distance
    uint padding;
};

struct ClearMapsParameters {
    Views shadow_views;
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
