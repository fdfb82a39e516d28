#pragma once

#include "render/ambient/screen.h"
#include "render/post/film.h"

namespace oriel {

/// An image of the atlas's size, as gtao.comp describes it, written where something is hit. None if it is off.
gpu::Image draw_occlusion(gpu::Graph& graph, const ViewSet& views, const Screen& screen, const GBuffer& surface,
                          const GtaoSettings& settings, const Film& film);

}  // namespace oriel
