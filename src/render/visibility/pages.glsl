// The pages of a view that is kept from frame to frame.
#ifndef ORIEL_RENDER_PAGES_GLSL
#define ORIEL_RENDER_PAGES_GLSL

#include "render/visibility/visibility_data.h"

ivec2 page_of(StalePageTable table, uint view_index, ivec2 pixel) {
    return ivec2((vec2(pixel + table.at[view_index].offset) + 0.5) * table.at[view_index].pages_per_pixel);
}

// True if the view keeps all of a rectangle of its pixels as the frame before left them.
bool is_kept(StalePageTable table, ViewRow view, uint view_index, ivec2 first_pixel, ivec2 last_pixel) {
    if ((view.flags & view_of_stale_pages) == 0) return false;
    const ivec2 first = page_of(table, view_index, first_pixel);
    const ivec2 last = page_of(table, view_index, last_pixel);
    uint stale = 0;
    for (int row = first.y; row <= last.y; ++row) stale |= table.at[view_index].rows[row];
    return (stale & (~0u << first.x) & (~0u >> (page_grid_side - 1 - last.x))) == 0;
}

#endif
