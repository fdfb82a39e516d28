#ifndef ORIEL_RENDER_POST_DATA_H
#define ORIEL_RENDER_POST_DATA_H

#include "render/post/bloom_data.h"

SHARED_BEGIN

// The values of ToneOperator.
const uint tone_pbr_neutral = 0;
const uint tone_aces = 1;
const uint tone_agx = 2;
const uint tone_linear = 3;

/// The curves or the cube of a colour table. Its entries hold what they add to the colour at their place.
struct TablePart {
    vec3 low;
    uint side;  // 0 if it is absent
    vec3 high;
    uint first_entry;
};
SHARED_SIZE(TablePart, 32)
/// A table's buffer begins with its two parts, which count as four entries.
SHARED_POINTER(TableParts, TablePart, 16)
SHARED_POINTER(TableEntries, vec4, 16)

const uint max_blended_tables = 4;

struct Grade {
    TableParts tables[max_blended_tables];
    vec4 table_weights;
    mat3 balance;  // and saturation
    float contrast;
    float vignette;
    float vignette_start;
    vec3 lift;
    vec3 inverse_gamma;
    vec3 gain;
    uint table_count;
};
SHARED_SIZE(Grade, 136)

// What tone_map.comp is specialized for.
const uint step_bloom = 1u << 0;
const uint step_balance = 1u << 1;
const uint step_contrast = 1u << 2;
const uint step_vignette = 1u << 3;
const uint step_levels = 1u << 4;  // lift, gamma and gain
const uint step_tables = 1u << 5;
const uint step_to_image = 1u << 6;  // for LDR materials, in place of the sums
const uint step_highlights = 1u << 7;
const uint step_mean_light = 1u << 8;  // see Accumulation::averages_light

/// Where the samples of the display picture go. Either buffer may be absent.
struct DisplaySums {
    Colors sum;
    MutableWords pixels;
    uint dithers;
    uint padding;
};

struct ToneMapParameters {
    Views views;
    Exposures exposures;
    Colors linear_sum;  // these two may be absent as well
    Colors linear;
    DisplaySums display;
    Grade grade;
    BloomShape bloom;
    float bloom_intensity;
    uint bloom_sums;
    uint hdr;
    uint target;
    uint tone_operator;
    float largest_value;
    uint highlights;
    uint padding;
};

struct GatherParameters {
    Views views;
    DisplaySums display;
    uint source;
    uint padding;
};

SHARED_END

#endif
