#pragma once

#include "render/core/accumulation.h"
#include "render/screen_space/reflection_tracer.h"
#include "render/screen_space/screen.h"

namespace oriel {

/// Changes `hdr` in place: wherever a ray meets something that the picture shows, that replaces the reflection of
/// probes and sky. `reflectors` is what lighting wrote with it; without them, this does nothing. `fallback` may be
/// null.
void reflect_screen(gpu::Graph& graph, const ViewSet& views, const ScreenInputs& screen, const gpu::Image& hdr,
                    gpu::Buffer reflectors, const SsrSettings& settings, const Accumulation& accumulation,
                    ReflectionTracer* fallback);

}  // namespace oriel
