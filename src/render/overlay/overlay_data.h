#ifndef ORIEL_RENDER_OVERLAY_DATA_H
#define ORIEL_RENDER_OVERLAY_DATA_H

#include "render/core/color_data.h"
#include "render/gbuffer/gbuffer_data.h"

SHARED_BEGIN

// The kinds of quads, in the low bits of their flags, and what each has in PlacedQuad::terms.
const uint quad_box = 0;  // its width, height, radius and, if it is a ring, the ring's width; in any unit
const uint quad_image = 1;
const uint quad_glyph =
    2;  // its width, height and its field's reach, in any unit; the share of that by which it is bolder
const uint quad_widget = 3;  // the corner and the size of its texels in the widgets' atlas
const uint quad_triangle = 4;
const uint quad_line = 5;
const uint quad_kind_mask = 7;
const uint quad_is_tested = 1u << 3;     // against depths
const uint quad_is_on_screen = 1u << 4;  // its points are pixels
const uint quad_rest_shift = 5;

/// What the quads of a draw list share.
struct QuadPlane {
    vec3 origin;
    vec3 right;
    vec3 down;
    uint owner;  // as in OverlayHit
};
SHARED_SIZE(QuadPlane, 40)
SHARED_POINTER(QuadPlanes, QuadPlane, 8)

/// A line, a rectangle of a plane or the half of that at its corner. It is small, since it is sent in every frame.
struct Quad {
    vec2 corner;  // of a line: x and y of its start
    vec2 size;    // and of its way
    uvec2 words;  // its image and its last two terms as halves. Of a widget, its texels as shorts; of a line, the two z
    uvec2 color;  // straight half floats
    uint flags;   // the bits above them hold its plane, or a line's width as a half
};
SHARED_SIZE(Quad, 36)
SHARED_POINTER(Quads, Quad, 4)

/// A quad in a view, in one line of a cache. Each row is a plane over the pixels from `corner` on.
struct PlacedQuad {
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
SHARED_SIZE(PlacedQuad, 128)
SHARED_MUTABLE_POINTER(PlacedQuads, PlacedQuad, 16)

const uint quad_tile_size = 16;

/// The quads of a view. Each column of tiles, and then each row, has a mask with a bit for each of them.
struct QuadRun {
    uint first;
    uint count;
    uint first_word;  // of those masks
    uint words;       // in each
    uint columns;
};
SHARED_POINTER(QuadRuns, QuadRun, 4)

struct QuadTables {
    Views views;
    QuadRuns runs;
    PlacedQuads placed;
    MutableWords masks;
};

struct PlaceQuadsParameters {
    QuadTables tables;  // whose views have their samples at the pixels' centres
    Quads quads;
    QuadPlanes planes;
    Views sampled_views;  // for triangles, which are not smoothed
};

/// The overlay that a pixel shows.
struct OverlayHit {
    uint owner;  // its entity plus 1, or 0 if there is none
    float ahead;
};
SHARED_MUTABLE_POINTER(OverlayHits, OverlayHit, 8)

// What quads are drawn to.
const uint onto_hdr = 0;
const uint onto_display = 1;
const uint onto_nothing = 2;  // a new image
const uint onto_hits = 3;

struct DrawQuadsParameters {
    QuadTables tables;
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
