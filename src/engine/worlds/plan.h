#pragma once

#include <oriel/worlds.h>

#include "engine/frame/engine_state.h"
#include "scene/replica/replica_scene.h"

namespace oriel::inline v1 {

/// What follows from the options of some worlds.
struct WorldsPlan {
    std::shared_ptr<const ReplicaPlan> replicas;
    std::vector<CameraState> camera_states;
    ViewStatistics view;  // its exposure is NaN if each view is metered
};

/// Returns the twin of an entity of `original`. Errors begin with `name`.
uint twin_of(const Entity& entity, const Scene& original, const scene::ReplicaScene& replicas, std::string_view name);

/// Checks the options, and meters the exposure if need be. `own` is the scene of `replicas`, a copy of `original`.
WorldsPlan plan_worlds(Internals::EngineState& engine, const Scene& original, const Scene& own,
                       scene::ReplicaScene& replicas, const WorldsOptions& options);

}  // namespace oriel::inline v1
