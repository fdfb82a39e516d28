#pragma once

#include "render/post/film.h"

namespace oriel {

/// Adds a sample to the film, for the colour pictures among `outputs`.
Developed develop(gpu::Graph& graph, const ViewSet& views, const gpu::Image& hdr, const RenderSettings& settings,
                  const FrameOutputs& outputs, Film& film);

}  // namespace oriel
