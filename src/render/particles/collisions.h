#pragma once

#include "render/particles/emitter_states.h"
#include "render/ray/ray_scene.h"

namespace oriel {

/// Advances colliding particles to the present. Their views must have been among those of the last update of `rays`.
void collide_particles(gpu::Graph& graph, const SceneHandles& scene, const ScatterStore& scatter, RayScene& rays,
                       std::span<const DueCollisions> due);

}  // namespace oriel
