// Which particles are alive at a time.
#pragma once

#include <vector>

#include "proxy/components/particles.h"
#include "render/particles/particle_data.h"

namespace oriel {

/// All that were born within the longest lifetime before `seconds`. Their groups and their emitter are left to set.
std::vector<EmitterBatch> live_batches(const ParticlesComponent& emitter, double seconds);

/// The number of slots in the rings of all an emitter's sources. No two live particles share a slot.
uint state_slot_count(const ParticlesComponent& emitter);

}  // namespace oriel
