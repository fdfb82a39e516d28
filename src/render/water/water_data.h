#ifndef ORIEL_RENDER_WATER_DATA_H
#define ORIEL_RENDER_WATER_DATA_H

#include "render/screen_space/screen_data.h"
#include "render/water/hit_data.h"

SHARED_BEGIN

/// A body's waves, from the longest to the shortest.
const uint wave_count = 96;

/// It raises the surface by `amplitude` * cos(2 pi (dot(`frequency`, point) + `phase`)).
struct Wave {
    vec2 frequency;  // turns for each metre along X and Z
    float amplitude;
    float phase;  // at the view's origin
    vec2 carry;   // how far it carries the shorter waves to and fro
    float wavelength;
    float reach;  // as WaterBody::reach, for this wave and the shorter ones
};
SHARED_SIZE(Wave, 32)
SHARED_POINTER(Waves, Wave, 16)

/// Waves that are shorter than this many metres are ripples, which gusts raise and lay.
const float longest_ripple = 3.0f;

/// Foam and gusts repeat after this many metres.
const float water_pattern_period = 8192.0f;

/// An upright plane across a river. The water between two of them is a piece, whose surface is a tilted plane.
struct RiverSection {
    vec3 center;  // on the surface, from the body's centre
    float half_width;
    vec2 along;      // the plane's normal, downstream
    float distance;  // from the river's start
    float fall;      // how much the surface rises for each metre downstream
    vec4 run;        // in the first section of each run of pieces, a sphere around the run
};
SHARED_SIZE(RiverSection, 48)
SHARED_POINTER(RiverSections, RiverSection, 16)

const uint river_run_length = 16;

/// A lake, a sea or a river, as one view sees it. `body_at` gives a river as a tilted lake around one of its points.
struct WaterBody {
    vec3 center;  // of its surface at rest
    float depth;
    vec2 heading;     // its X, along the world's X and Z
    vec2 half_size;   // 0 for a sea
    vec3 extinction;  // for each metre
    uint is_round;
    vec3 color;
    uint first_wave;
    float reach;      // no wave rises or sinks farther; 0 if it has none
    float steepness;  // the most that any wave's amplitude times its frequency is
    float slope;      // the root of the mean square
    float choppiness;
    vec2 squared_slopes;  // the shares of that mean square: of the other waves, and of the ripples
    vec2 pattern_origin;  // the view's origin, within the patterns' period
    vec2 gust_origin;     // likewise, but moving against the wind
    float gusts;
    float foam;
    float foam_depth;
    float caustics;
    float distortion;
    float beat;  // the clock in turns, for what sways
    uint object_id;
    uint first_section;
    uint piece_count;  // 0 unless it is a river. Then `is_round` means that it is closed
    uint visibility_layers;
    vec2 course;    // where `center` lies along and across a river, whose waves and foam follow those axes
    vec2 gradient;  // of a river's surface
};
SHARED_SIZE(WaterBody, 160)
SHARED_POINTER(WaterBodies, WaterBody, 8)
SHARED_POINTER(WaterRuns, uvec2, 8)

// WaterSpan::flags. With neither, the ray begins in the water or passes through its sides.
const uint span_is_wet = 1u << 0;
const uint span_enters_surface = 1u << 1;
const uint span_leaves_surface = 1u << 2;
const uint span_body_shift = 3;

/// The first piece of a pixel's ray that lies in water, in metres along the ray. It ends at the opaque surface, if not
/// before.
struct WaterSpan {
    float enter;
    float leave;
    uint flags;  // 0 if there is none; the upper bits hold its body
};
SHARED_MUTABLE_POINTER(WaterSpans, WaterSpan, 4)

struct WaterAccess {
    WaterBodies bodies;
    Waves waves;
    RiverSections sections;
    WaterSpans spans;  // by pixel_index; null without water
};

struct FindWaterParameters {
    Views views;
    VisibilityWords visibility;
    WaterRuns runs;  // each view's first body and their count
    WaterAccess water;
};

struct HitWaterParameters {
    Views views;
    WaterAccess water;
    WaterHits hits;
};

struct ShadeWaterParameters {
    ScreenAccess screen;
    LightTables light;
    WaterAccess water;
    QueueAccess fallback;  // of ReflectionRays; it has no header unless they are traced
    GBufferImages gbuffer;
    uint source;
    uint target;
    float largest_value;
    uint traces;  // whether it mirrors the picture
    uint padding;
};

struct SplitLayersParameters {
    Views views;
    WaterSpans spans;
    LayerAccess front;  // holds all of them at first
    LayerAccess behind;
};

SHARED_END

#endif
