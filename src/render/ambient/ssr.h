#pragma once

#include "render/ambient/screen.h"
#include "render/post/film.h"

namespace oriel {

/// Changes `hdr` in place: wherever a ray meets something that the picture shows, that replaces the reflection of
/// probes and sky. `reflectors` is what lighting wrote with it; without them, this does nothing.
void reflect_screen(gpu::Graph& graph, const ViewSet& views, const Screen& screen, const gpu::Image& hdr,
                    gpu::Buffer reflectors, const SsrSettings& settings, const Film& film);

}  // namespace oriel
