// Lays a pixel of the DBuffer over what its material gave.
#ifndef ORIEL_RENDER_DECAL_APPLY_GLSL
#define ORIEL_RENDER_DECAL_APPLY_GLSL

#include "render/decal/decal_data.h"
#include "render/material/surface.glsl"

void apply_decals(DBufferImages dbuffer, ivec2 texel, inout Surface surface) {}

#endif
