// Maps that answer most shadow rays of the suns of a world at rest. They pay where many views are drawn again and
// again.
#pragma once

#include "render/light/light_data.h"
#include "render/ray/ray_scene.h"

namespace oriel {

/// Submits the passes that trace a SunMap over `bounds` for each of `suns`. `side` is a multiple of 8. `view` names the
/// world, and was among the views of the last update of `rays`.
ShadowShortcuts trace_sun_maps(gpu::FramePool& pool, gpu::Schedule schedule, GpuScene& scene, RayScene& rays,
                               ViewProxy view, const Box& bounds, std::span<const PunctualLight> suns, uint side);

}  // namespace oriel
