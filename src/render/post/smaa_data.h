#ifndef ORIEL_RENDER_SMAA_DATA_H
#define ORIEL_RENDER_SMAA_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

// A run is a straight or a diagonal line of edges. Each of its ends may turn toward the pixel's own side, the other
// side, both or neither.
const uint turn_own = 1;
const uint turn_other = 2;
const uint turn_kinds = 4;

// The most pixels that a search goes either way.
const uint longest_straight = 64;
const uint longest_diagonal = 16;

const uint straight_areas = turn_kinds * turn_kinds * (longest_straight + 1) * (longest_straight + 1);
const uint diagonal_areas = turn_kinds * turn_kinds * (longest_diagonal + 1) * (longest_diagonal + 1);

/// Where the areas of a pixel lie in the table, by how its run ends and how many pixels come before and after it. They
/// are two unsigned 16-bit fractions: what it takes from the pixel across the edge, and what that takes from it.
SHARED_FUNCTION uint area_index(bool diagonal, uint first_turn, uint last_turn, uint before, uint after) {
    const uint side = (diagonal ? longest_diagonal : longest_straight) + 1;
    return (diagonal ? straight_areas : 0) + ((first_turn * turn_kinds + last_turn) * side + before) * side + after;
}

struct SmaaQualityLevel {
    float threshold;  // of the contrast in sRGB
    uint straight_reach;
    uint diagonal_reach;
    float corner_rounding;
};

struct SmaaParameters {
    Views views;
    Words source;
    Words areas;
    MutableWords result;
    SmaaQualityLevel quality;
    uint edges;
    uint weights;
};

SHARED_END

#endif
