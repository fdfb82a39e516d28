// Finds the texels of the frame before that a cascade can keep.
#ifndef ORIEL_RENDER_SHADOW_SCROLL_GLSL
#define ORIEL_RENDER_SHADOW_SCROLL_GLSL

#include "render/core/view.glsl"
#include "render/shadow/shadow_data.h"

// Casters may stand this many widths of a cascade toward the sun. Reversed float depth loses nothing by that.
const float caster_reach = 1 << 24;
// A kept cascade reaches this share of its width past the surfaces in view, as seen from the sun. Its pages then stay
// whole while the camera follows the light.
const float spare_depth_share = 0.25;

// One of an earlier set, for positions that are relative to `view`.
Cascade earlier_cascade(ViewRow view, CascadeSets earlier, uint index) {
    const vec4 origin = vec4(-from_origin(view, earlier.at[0].origin_high, earlier.at[0].origin_low), 1);
    Cascade cascade = earlier.at[0].cascades[index];
    cascade.x.w = dot(cascade.x, origin);
    cascade.y.w = dot(cascade.y, origin);
    cascade.z.w = dot(cascade.z, origin);
    return cascade;
}

// Any earlier cascade with the same texels serves. `grid_place` becomes that of the new one.
Scroll find_scroll(ViewRow view, CascadeFit fit, CascadeSets earlier, Cascade cascade, uint side,
                   out ivec2 grid_place) {
    Scroll scroll = Scroll(ivec2(0), ivec2(0), ivec2(0), 0, 0, 0, 0, 0, 0, fit.seconds, fit.turn, uvec2(0));
    grid_place = ivec2(0);
    for (uint index = 0; fit.scrolls != 0 && index < earlier.at[0].count; ++index) {
        const Cascade source = earlier_cascade(view, earlier, index);
        const vec2 shift = vec2(source.x.w - cascade.x.w, source.y.w - cascade.y.w);
        if (source.texel_metres != cascade.texel_metres || !all(lessThan(abs(shift), vec2(side)))) continue;
        scroll.shift = ivec2(round(shift)) + source.size / 2 - cascade.size / 2;
        scroll.source_size = source.size;
        scroll.source_word = cascade_word(fit.earlier_word, index, side);
        scroll.source_drifts_word = drifts_word(fit.earlier_word, index, side);
        scroll.depth_shift = cascade.z.w - source.z.w;
        scroll.drift = max(scroll.depth_shift, 0) * (caster_reach / spare_depth_share);
        scroll.eye_metres = length(from_origin(view, earlier.at[0].origin_high, earlier.at[0].origin_low));
        const int grid_texels = page_grid_side * page_texels(side);
        grid_place = (earlier.at[0].grid_places[index] + scroll.shift + 2 * grid_texels) % grid_texels;
    }
    scroll.first_page = grid_place / page_texels(side);
    return scroll;
}

#endif
