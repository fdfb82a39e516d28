// The benchmarks of scenes that change from frame to frame.
#pragma once

#include "bench/scenes.h"

namespace oriel::bench {

std::vector<Case> live_cases();

}  // namespace oriel::bench
