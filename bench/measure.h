#pragma once

#include "bench/scenes.h"

namespace oriel::bench {

/// Warms up, then draws `frames` real-time frames spread over the flight and returns their medians.
Statistics measure(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                   const std::function<void(double fraction)>& on_progress);

}  // namespace oriel::bench
