#ifndef ORIEL_RENDER_OVERLAY_DATA_H
#define ORIEL_RENDER_OVERLAY_DATA_H

#include "render/material/material_data.h"
#include "render/post/exposure_data.h"

SHARED_BEGIN

// The kinds of stamps, in the low bits of their flags, and what each has in PlacedStamp::terms.
const uint stamp_box = 0;  // its width, height, radius and, if it is a ring, the ring's width; in any unit
const uint stamp_image = 1;
const uint stamp_glyph =
    2;  // its width, height and its field's reach, in any unit; the share of that by which it is bolder
const uint stamp_widget = 3;  // the corner and the size of its texels in the widgets' atlas
const uint stamp_triangle = 4;
const uint stamp_line = 5;
const uint stamp_kind_mask = 7;
const uint stamp_is_tested = 1u << 3;     // against depths
const uint stamp_is_on_screen = 1u << 4;  // its points are pixels
const uint stamp_rest_shift = 5;

/// What the stamps of a sheet share.
struct StampPlane {
    vec3 origin;
    vec3 right;
    vec3 down;
    uint owner;  // as in OverlayHit
};
SHARED_SIZE(StampPlane, 40)
SHARED_POINTER(StampPlanes, StampPlane, 8)

/// A line, a rectangle of a plane or the half of that at its corner. It is small, since it is sent in every frame.
struct Stamp {
    vec2 corner;  // of a line: x and y of its start
    vec2 size;    // and of its way
    uvec2 words;  // its image and its last two terms as halves. Of a widget, its texels as shorts; of a line, the two z
    uvec2 color;  // straight half floats
    uint flags;   // the bits above them hold its plane, or a line's width as a half
};
SHARED_SIZE(Stamp, 36)
SHARED_POINTER(Stamps, Stamp, 4)

/// A stamp in a view, in one line of a cache. Each row is a plane over the pixels from `corner` on.
struct PlacedStamp {
    vec3 u;  // along its sides, from 0 to 1, times q
    vec3 v;
    vec3 q;
    vec3 depth;  // the way along the view's axis; in a perspective view, its inverse
    vec2 corner;
    uint flags;
    uint image;
    vec4 terms;
    vec4 color;  // premultiplied
    uint owner;
    uint padding[7];
};
SHARED_SIZE(PlacedStamp, 128)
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
    PlacedStamps placed;
    MutableWords masks;
};

struct PlaceStampsParameters {
    StampTables tables;  // whose views have their samples at the pixels' centres
    Stamps stamps;
    StampPlanes planes;
    Views sampled_views;  // for triangles, which are not smoothed
};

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
