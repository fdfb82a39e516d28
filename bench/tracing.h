#pragma once

#include "bench/scenes.h"

namespace oriel::bench {

/// The benchmarks of rays and of path-traced stills. Some take their scenes from the `others`.
std::vector<Case> tracing_cases(const std::vector<Case>& others);

}  // namespace oriel::bench
