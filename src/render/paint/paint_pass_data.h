#ifndef ORIEL_RENDER_PAINT_PASS_DATA_H
#define ORIEL_RENDER_PAINT_PASS_DATA_H

#include "asset/paint/paint_data.h"

SHARED_BEGIN

/// Long dispatches wrap into rows of this many workgroups.
const uint paint_groups_per_row = 1 << 12;

/// Of both passes of a stroke. The buffers of texels have a word for each.
struct StrokeParameters {
    PaintTriangles triangles;
    PaintBlocks blocks;
    Words tiles;
    Words sources;  // see PaintLayout
    MutableWords weights;
    MutableWords texels;
    ivec2 size;
    uvec2 wrap;
    PaintStyle style;
    uint number;  // of the stroke, from 1
    uint count;   // of the blocks, or of the tiles
    uint srgb;
};

struct PaintedMipParameters {
    Words base_above;  // the finer level, as it was before any stroke
    Words base;
    Words above;
    MutableWords target;
    ivec2 size_above;
    ivec2 size;
    uint srgb;
    uint alpha_weighs;  // the colours
};

SHARED_END

#endif
