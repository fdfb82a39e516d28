// A map that answers most of a sun's shadow rays in a world at rest. It pays where many views are drawn again and
// again.
#pragma once

#include "render/ray/ray_scene.h"

namespace oriel {

/// Submits the pass that traces a SunMap over `bounds`, whose side is a multiple of 8. `view` names the world, and was
/// among the views of the last update of `rays`.
gpu::SharedBuffer trace_sun_map(gpu::FramePool& pool, gpu::Schedule schedule, GpuScene& scene, RayScene& rays,
                                ViewProxy view, const Box& bounds, const vec3& to_sun, uint side);

}  // namespace oriel
