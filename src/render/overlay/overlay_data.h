#ifndef ORIEL_RENDER_OVERLAY_DATA_H
#define ORIEL_RENDER_OVERLAY_DATA_H

#include "render/material/material_data.h"
#include "render/post/exposure_data.h"

SHARED_BEGIN

// The kinds of stamps, in the low bits of their flags, and what each has in `terms`.
const uint stamp_box = 0;       // its width, height and radius, in any unit
const uint stamp_image = 1;     //
const uint stamp_glyph = 2;     // its width, height and its field's reach, in any unit; the share of that outlined
const uint stamp_widget = 3;    // the corner and the size of its texels in the widgets' atlas
const uint stamp_triangle = 4;  //
const uint stamp_line = 5;      // its width in pixels. It runs along `right`
const uint stamp_kind_mask = 7;
const uint stamp_is_tested = 1u << 3;     // against depths
const uint stamp_is_on_screen = 1u << 4;  // its points are pixels

/// One flat thing to draw: a parallelogram, the half of it at its origin, or a line. Colours are straight half floats.
struct Stamp {
    vec3 origin;
    uint flags;
    vec3 right;
    uint image;
    vec3 down;
    uint owner;  // as in OverlayHit
    vec4 terms;
    uvec2 color;
    uvec2 outline_color;
};
SHARED_SIZE(Stamp, 80)
SHARED_POINTER(Stamps, Stamp, 16)

/// A stamp in a view. Each row is a plane over the pixels from `corner` on.
struct PlacedStamp {
    vec3 u;  // along `right` and `down`, from 0 to 1, times q
    vec3 v;
    vec3 q;
    vec3 depth;  // the way along the view's axis; in a perspective view, its inverse
    vec2 corner;
    vec2 padding;
};
SHARED_SIZE(PlacedStamp, 64)
SHARED_MUTABLE_POINTER(PlacedStamps, PlacedStamp, 16)

const uint stamp_tile_size = 16;

/// The stamps of a view. Each column of tiles, and then each row, has a mask with a bit for each of them.
struct StampRun {
    uint first;
    uint count;
    uint first_word;  // of those masks
    uint words;       // in each
    uint columns;
};
SHARED_POINTER(StampRuns, StampRun, 4)

struct StampTables {
    Views views;
    StampRuns runs;
    Stamps stamps;
    PlacedStamps placed;
    MutableWords masks;
};

struct PlaceStampsParameters {
    StampTables tables;   // whose views have their samples at the pixels' centres
    Views sampled_views;  // for triangles, which are not smoothed
};

const uint owner_is_selected = 1u << 31;

/// The overlay that a pixel shows.
struct OverlayHit {
    uint owner;  // its entity plus 1, or 0 if there is none
    float ahead;
};
SHARED_MUTABLE_POINTER(OverlayHits, OverlayHit, 8)

// What stamps are drawn to.
const uint onto_hdr = 0;
const uint onto_display = 1;
const uint onto_nothing = 2;  // a new image
const uint onto_hits = 3;

struct DrawStampsParameters {
    StampTables tables;
    VisibilityWords visibility;
    Exposures exposures;
    MutableWords display;
    OverlayHits hits;
    uint source;
    uint target;
    float largest_value;
    uint widgets;  // their atlas
};

const int widest_outline = 4;
/// A row of a tile with its border fills a word.
const int outline_tile_size = 32 - 2 * widest_outline;

struct OutlineParameters {
    SceneTables scene;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    OverlayHits hits;  // may be null
    Words selected;  // for each view, where its bounds begin and end; then the ids at which selected runs begin and end
    MutableWords display;
    vec4 color;
    float width;
    uint padding;
};

SHARED_END

#endif
