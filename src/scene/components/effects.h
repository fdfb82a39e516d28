#pragma once

#include <filesystem>

#include "proxy/components/effects.h"

namespace oriel::scene {

/// Checks how the values fit together, and loads the files that they name, whose paths are relative to `folder`. Null
/// if there is no effect. Errors begin with `place`, that of the entity.
std::shared_ptr<const Effects> load_effects(Effects effects, const std::string& place,
                                            const std::filesystem::path& folder,
                                            const std::filesystem::path& confine_to);

/// Roughly what its water, particles and overlays take up. They count only in a world that has no geometry.
Box effect_bounds(const Effects& effects, const dmat4& world_from_entity);

/// How many particles an emitter may have alive at once.
double most_alive(const ParticlesComponent& emitter);

}  // namespace oriel::scene
