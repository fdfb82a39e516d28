#include "render/cached/probe_paths.h"

#include <bit>

#include "render/cached/cache_pass_data.h"
#include "shaders/integrate_probes.h"
#include "shaders/place_origins.h"

namespace oriel {
namespace {

/// The light of later ones is extrapolated, which holds once light from the next room has mixed with this one's.
constexpr uint traced_bounces = 10;

}  // namespace

ProbePaths::ProbePaths(const RayTables& rays, const PathLights& lights, const LightingSettings& settings,
                       uint path_options, uint most_paths)
    : paths_per_probe_(std::bit_ceil(std::max(settings.probe_samples, paths_per_origin))),
      most_paths_(std::max(std::bit_floor(most_paths), paths_per_probe_)),
      seed_(settings.seed) {
    // The surface that a probe lights takes the first bounce.
    const uint after_surface = settings.max_bounces - 1;
    const uint bounces = std::min(after_surface, traced_bounces);
    later_bounces_ = after_surface - bounces;
    inputs_ = std::make_shared<const PathInputs>(
        PathInputs{.rays = rays,
                   .lights = lights,
                   .options = option_shows_background | option_denoises | path_options,
                   .most_turns = bounces});
}

ProbePaths ProbePaths::for_open_probes() const {
    constexpr uint open_bounces = 2;
    PathInputs inputs = *inputs_;
    inputs.most_turns = std::min(inputs.most_turns, open_bounces);
    ProbePaths open = *this;
    open.paths_per_probe_ = paths_per_origin;
    open.later_bounces_ += inputs_->most_turns - inputs.most_turns;
    open.inputs_ = std::make_shared<const PathInputs>(std::move(inputs));
    return open;
}

void ProbePaths::trace(gpu::Graph& graph, const Queue& probes, const ProbeStorage& storage, uint wave_limit) const {
    const uint waves = wave_limit > 0 ? wave_limit : divide_up(probes.capacity, probes_per_wave());
    for (uint number = 0; number < waves; ++number) trace_wave(graph, probes, storage, number, wave_limit);
}

void ProbePaths::trace_wave(gpu::Graph& graph, const Queue& probes, const ProbeStorage& storage, uint number,
                            uint limit) const {
    const auto wave = [=, paths = most_paths_, each = paths_per_probe_](gpu::Pass& pass) {
        return ProbeWave{probes.consume(pass), number, paths, each, limit};
    };
    const uint origin_count = most_paths_ / paths_per_origin;
    const gpu::Buffer origins = graph.create_buffer("path origins", origin_count * sizeof(PathOrigin));
    graph.compute("cache.origins", shaders::place_origins, groups_for_threads(graph.device(), origin_count),
                  [=, views = inputs_->rays.views](gpu::Pass& pass) {
                      return PlaceOriginsParameters{pass.read(views), pass.read(storage.records), pass.write(origins),
                                                    wave(pass)};
                  });

    const PathSlots slots{.width = 1, .rows = 1, .sample_count = paths_per_probe_, .seed = seed_, .count = most_paths_};
    Wavefront wavefront(graph, inputs_, slots, inputs_->most_turns);
    Queue paths = wavefront.radiate(origins);
    for (uint bounce = 0; bounce <= inputs_->most_turns; ++bounce) {
        wavefront.trace(paths);
        paths = wavefront.shade(paths, bounce);
    }

    const Lights& lights = inputs_->lights.tables;
    const std::uint64_t most_probes = limit > 0 ? origin_count : probes_per_wave();
    graph.compute("cache.integrate",
                  {shaders::integrate_probes,
                   shaders::IntegrateProbesConstants{.with_emitters = inputs_->lights.trees.kinds.emitters,
                                                     .light_features = lights.media ? feature_media : 0}},
                  groups_for_threads(graph.device(), most_probes * graph.device().adapter().subgroup_size),
                  [=, inputs = inputs_, later_bounces = later_bounces_, sums = wavefront.sums(),
                   guides = wavefront.guides()](gpu::Pass& pass) {
                      return IntegrateProbesParameters{.views = pass.read(inputs->rays.views),
                                                       .light = inputs->lights.tables.read(pass),
                                                       .slots = slots,
                                                       .sums = pass.read(sums),
                                                       .guides = pass.read(guides),
                                                       .records = pass.modify(storage.records),
                                                       .probes = pass.modify(storage.probes),
                                                       .targets = pass.modify(storage.targets),
                                                       .wave = wave(pass),
                                                       .stamp = storage.stamp,
                                                       .later_bounces = later_bounces};
                  });
}

}  // namespace oriel
