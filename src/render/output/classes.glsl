// Looking up the class of an object.
#ifndef ORIEL_RENDER_OUTPUT_CLASSES_GLSL
#define ORIEL_RENDER_OUTPUT_CLASSES_GLSL

#include "render/output/output_data.h"

uint class_of(ClassAccess classes, uint view_index, uint id) {
    for (uvec2 range = classes.ranges.at[view_index]; range.x < range.y;) {
        const uint middle = (range.x + range.y) / 2;
        const uvec3 run = classes.runs.at[middle];
        if (id >= run.x && id < run.y) return run.z;
        range = id < run.x ? uvec2(range.x, middle) : uvec2(middle + 1, range.y);
    }
    return 0;
}

#endif
