// The benchmarks of water, particles and the whole frame.
#pragma once

#include "bench/scenes.h"

namespace oriel::bench {

std::vector<Case> effect_cases();

}  // namespace oriel::bench
