// A workgroup for each kept cascade: chooses the pages to draw again.
#version 460

#include "render/shadow/shadow_data.h"

layout(local_size_x = page_grid_side, local_size_y = 8) in;
layout(push_constant, scalar) uniform Push {
    ChoosePagesParameters p;
};

shared uint stale_rows[page_grid_side];

// Pages that drift alike would all fall due in one frame. So each is drawn ahead of need, every 1, 2, 4... or 32
// frames, in a turn that it shares with the rows beside it. The longest wait also bounds the rounding of its depths.
bool has_turn(uint frame, int grid_row, float step) {
    const uint period = 1u << findMSB(uint(clamp(1 / max(step, 1e-9), 1, page_grid_side)));
    const uint turn = bitfieldReverse(uint(grid_row)) >> (32 - findMSB(page_grid_side));
    return ((frame + gl_WorkGroupID.z) ^ turn) % period == 0;
}

void main() {
    const uint view_index = gl_WorkGroupID.z;
    const ViewRow view = p.shadow_views.at[view_index];
    if ((view.flags & view_of_stale_pages) == 0) return;
    const Scroll scroll = p.scrolls.at[view_index];
    const int side = page_texels(view.row_pitch);
    if (gl_LocalInvocationID.y == 0) stale_rows[gl_LocalInvocationID.x] = 0;
    barrier();

    for (ivec2 page = ivec2(gl_LocalInvocationID.xy); page.y < page_grid_side; page.y += int(gl_WorkGroupSize.y)) {
        const ivec2 corner = page * side - p.stale.at[view_index].offset;
        const bool has_source = all(greaterThanEqual(max(corner, 0) + scroll.shift, ivec2(0))) &&
                                all(lessThanEqual(min(corner + side, view.size) + scroll.shift, scroll.source_size));
        const ivec2 in_grid = (scroll.first_page + page) % page_grid_side;
        const uint place = in_grid.y * page_grid_side + in_grid.x;
        const float step =
            max(uintBitsToFloat(p.steps.at[view_index * pages_per_cascade + page.y * page_grid_side + page.x]),
                scroll.drift);
        const float drift = has_source ? uintBitsToFloat(p.atlas.at[scroll.source_drifts_word + place]) + step : 0;
        const bool is_stale = !has_source || !(drift < 1) || has_turn(scroll.turn, in_grid.y, step);
        p.atlas.at[scroll.drifts_word + place] = floatBitsToUint(is_stale ? 0 : drift);
        if (is_stale) atomicOr(stale_rows[page.y], 1u << page.x);
    }
    barrier();
    if (gl_LocalInvocationID.y == 0)
        p.stale.at[view_index].rows[gl_LocalInvocationID.x] = stale_rows[gl_LocalInvocationID.x];
}
