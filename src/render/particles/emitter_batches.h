// Which particles are alive at a time.
#pragma once

#include <vector>

#include "proxy/components/particles.h"
#include "render/particles/particle_data.h"

namespace oriel {

/// All that were born within the longest lifetime before `seconds`. Their groups and their emitter are left to set.
std::vector<EmitterBatch> live_batches(const ParticlesComponent& emitter, double seconds);

}  // namespace oriel
