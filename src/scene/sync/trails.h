// The path that an emitter has taken, where that follows from the scene's clock.
#pragma once

#include "scene/components/particles.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// Returns an entity's emitter with a `past` from its tracks and from the nodes that it follows. Returns null if it
/// leaves no trail, has a past of its own, or is not moved by either.
std::shared_ptr<const component::Particles> with_animated_past(const World& world, uint entity);

}  // namespace oriel::scene
