// The steps of colour grading, each on straight colour.
#ifndef ORIEL_RENDER_GRADE_GLSL
#define ORIEL_RENDER_GRADE_GLSL

#include "render/post/post_data.h"

vec3 with_contrast(Grade grade, vec3 light) {
    const float pivot = 0.18;
    return pivot * pow(max(light, 1e-30) / pivot, vec3(grade.contrast));
}

// It follows the picture's shape.
float vignette_at(Grade grade, ViewRow view, ivec2 pixel) {
    const float outward = length((pixel + 0.5) / view.size * 2 - 1) * sqrt(0.5);
    return 1 - grade.vignette * smoothstep(grade.vignette_start, 1, outward);
}

vec3 with_levels(Grade grade, vec3 encoded) {
    return pow(clamp(mix(grade.lift, grade.gain, encoded), 1e-30, 1), grade.inverse_gamma);
}

struct TableCell {
    vec3 color;  // within the domain
    uvec3 corner;
    vec3 within;
};

TableCell cell_of(TablePart part, vec3 color) {
    color = clamp(color, part.low, part.high);
    const vec3 place = (color - part.low) / (part.high - part.low) * (part.side - 1);
    const uvec3 corner = min(uvec3(place), part.side - 2);
    return TableCell(color, corner, place - corner);
}

vec3 through_curves(TableEntries entries, TablePart part, vec3 color) {
    const TableCell cell = cell_of(part, color);
    for (int channel = 0; channel < 3; ++channel) {
        const uint first = part.first_entry + cell.corner[channel];
        color[channel] = mix(entries.at[first][channel], entries.at[first + 1][channel], cell.within[channel]);
    }
    return cell.color + color;
}

// Tetrahedral: across the cell along the axes, the longest way first, so that greys depend only on grey entries.
vec3 through_cube(TableEntries entries, TablePart part, vec3 color) {
    const TableCell cell = cell_of(part, color);
    const uvec3 strides = uvec3(1, part.side, part.side * part.side);
    const vec3 w = cell.within;
    const float longest = max(max(w.r, w.g), w.b);
    const float shortest = min(min(w.r, w.g), w.b);
    const float middle = w.r + w.g + w.b - longest - shortest;
    const uint start = part.first_entry + cell.corner.r + cell.corner.g * strides.g + cell.corner.b * strides.b;
    const uint end = start + strides.r + strides.g + strides.b;
    const uint second = start + (w.r == longest ? strides.r : w.g == longest ? strides.g : strides.b);
    const uint third = end - (w.b == shortest ? strides.b : w.g == shortest ? strides.g : strides.r);
    return cell.color + entries.at[start].rgb * (1 - longest) + entries.at[second].rgb * (longest - middle) +
           entries.at[third].rgb * (middle - shortest) + entries.at[end].rgb * shortest;
}

vec3 through_table(TableParts table, vec3 color) {
    if (table.at[0].side > 0) color = through_curves(TableEntries(table), table.at[0], color);
    return table.at[1].side > 0 ? through_cube(TableEntries(table), table.at[1], color) : color;
}

#endif
