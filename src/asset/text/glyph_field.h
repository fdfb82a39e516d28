#pragma once

#include "asset/text/font.h"

struct hb_font_t;

namespace oriel {

/// Renders the distance field of a glyph. `em` is the size of an em in the font's units.
Glyph draw_glyph(hb_font_t* font, uint index, float em);

}  // namespace oriel
