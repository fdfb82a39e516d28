#pragma once

#include "bench/scenes.h"

namespace oriel::bench {

/// Warms up, then draws `frames` real-time frames spread over the flight and returns their medians.
Statistics measure(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                   const std::function<void(double fraction)>& on_progress);

struct LiveFigures {
    Statistics statistics;  // whose `game_ms` and `cpu_ms` include the flight's own changes to the scene
    double wall_ms = 0;     // from one frame to the next, on average
    // The 99.9th percentile over the median.
    double gpu_spike = 0;
    double wall_spike = 0;
    double worst_frame = 0;  // the longest time from one frame to the next, over the median
};

/// The same for a flight that changes its scene, with frames submitted as a game does.
LiveFigures measure_live(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t frames,
                         const std::function<void(double fraction)>& on_progress);

struct TracingFigures {
    Statistics statistics;
    std::map<std::string, double> more;
};

/// Draws `count` stills along the flight, after a first one. Their seconds are those of the wall clock.
TracingFigures measure_stills(Engine& engine, const Flight& flight, const Settings& settings, std::uint32_t count);

/// Casts the flight's rays `count` times. Their rate counts the pass that finds their hits, in the fastest cast.
TracingFigures measure_rays(Engine& engine, const Flight& flight, std::uint32_t count);

/// How far a real-time frame from the flight's end is from a path-traced still, after as many frames there as light
/// takes to settle. It is in levels of 255, as docs/internals/path-tracing.md measures them.
double levels_from_paths(Engine& engine, const Flight& flight, const Settings& settings);

/// The memory of this process that is in RAM.
std::uint64_t resident_bytes();

}  // namespace oriel::bench
