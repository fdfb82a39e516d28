#pragma once

#include "bench/scenes.h"

namespace oriel::bench {

/// The benchmarks of terrain and scatter.
std::vector<Case> world_cases();

}  // namespace oriel::bench
