#pragma once

#include "render/path/wavefront.h"

namespace oriel {

/// Where the light of traced probes goes.
struct ProbeStorage {
    gpu::Buffer records;
    gpu::Buffer probes;
    gpu::Buffer targets;  // absent unless it is real time
    uint stamp = 0;
};

/// Fills irradiance probes with the path tracer, so that each has every bounce and owes nothing to any other.
class ProbePaths {
public:
    /// The views of `rays` and of the lights' trees stand at their domains' anchors. `most_paths` are traced at once.
    ProbePaths(const RayTables& rays, const PathLights& lights, const LightingSettings& settings, uint path_options,
               uint most_paths);

    /// The same with as few paths and bounces as suit a probe that sees much of the sky.
    ProbePaths for_open_probes() const;

    const RayTables& rays() const { return inputs_->rays; }
    uint paths_per_probe() const { return paths_per_probe_; }
    uint probes_per_wave() const { return most_paths_ / paths_per_probe_; }

    /// It takes as many waves as the queue may need. Unless `wave_limit` is 0, it takes that many, and gives each probe
    /// fewer paths if need be.
    void trace(gpu::Graph& graph, const Queue& probes, const ProbeStorage& storage, uint wave_limit) const;

private:
    void trace_wave(gpu::Graph& graph, const Queue& probes, const ProbeStorage& storage, uint number, uint limit) const;

    std::shared_ptr<const PathInputs> inputs_;
    uint paths_per_probe_;
    uint most_paths_;
    uint seed_;
    uint later_bounces_ = 0;  // that are extrapolated
};

}  // namespace oriel
