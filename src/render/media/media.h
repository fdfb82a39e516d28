#pragma once

#include "render/lighting/lighting.h"

namespace oriel {

/// Fills the grids of `lights.air`: aerial perspective, the clouds and their shadows, and fog. It comes before all that
/// is lit, and after the shadow maps.
void draw_media(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const Lights& lights);

/// Puts that air in front of the opaque picture, in place.
void apply_media(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const MediaTables& media,
                 const gpu::Image& hdr);

}  // namespace oriel
