#include "render/particles/collisions.h"

#include <algorithm>

#include "proxy/components/particles.h"
#include "render/core/split_position.h"
#include "render/particles/collision_data.h"
#include "render/particles/emitter_batches.h"
#include "render/particles/population.h"
#include "shaders/collide_particles.h"

namespace oriel {
namespace {

/// A lane takes more than one particle only if there are several times this many, so that the device stays full.
constexpr std::uint64_t busy_lanes = 1 << 17;
constexpr std::uint64_t most_particles_per_lane = 8;

/// How far one dispatch may advance a particle. lavapipe ends long loops early, and a GPU resets if one takes long.
float seconds_per_dispatch(std::uint64_t particles, bool is_cpu) {
    constexpr std::uint64_t segments_per_dispatch = 1 << 26;
    return segment_seconds * float(is_cpu ? 4 : std::clamp<std::uint64_t>(segments_per_dispatch / particles, 4, 256));
}

/// A table with a row for each emitter. Only scatter depends on the camera, so without it a row stands at the anchor.
ViewSet upload_collision_views(gpu::Graph& graph, const SceneHandles& scene, const ScatterStore& scatter,
                               std::span<const DueCollisions> due) {
    ViewSet views;
    for (const DueCollisions& each : due) {
        const WorldId world = each.view.world;
        views.rows.push_back(
            anchor_row(scatter.has_any(world) ? each.view.eye : each.state.anchor, scene.clocks->now(world)));
    }
    views.table = graph.upload("particles.views", views.rows);
    return views;
}

}  // namespace

void collide_particles(gpu::Graph& graph, const SceneHandles& scene, const ScatterStore& scatter, RayScene& rays,
                       std::span<const DueCollisions> due) {
    const gpu::Adapter& adapter = graph.device().adapter();
    std::uint64_t slots = 0;
    for (const DueCollisions& each : due) slots += each.state.particles->size() / sizeof(ParticleState);
    const std::uint64_t per_lane =
        adapter.info.is_cpu ? 1 : std::clamp<std::uint64_t>(slots / busy_lanes, 1, most_particles_per_lane);
    const auto run_length = uint(adapter.subgroup_size * per_lane);

    Population population(run_length);
    std::vector<CollisionRules> rules;
    std::vector<ViewProxy> proxies;
    double longest = 0;
    for (const auto& [held, state, view, behind] : due) {
        const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
        if (!behind) graph.fill("particles.reset", graph.import(state.particles), 0);
        population.add(held, &state, scene.clocks->seconds(view.world), uint(proxies.size()), state.anchor);
        proxies.push_back(view);
        const SplitPosition anchor(state.anchor);
        const auto [response, restitution, friction] = *emitter.collision;
        rules.resize(population.emitters.size(),
                     {anchor.high, restitution, anchor.low, friction, response == CollisionResponse::die});
        longest = std::max(longest, std::min(behind.value_or(infinity), double(emitter.lifetime.y)));
    }
    if (population.batches.empty()) return;

    const RayTables trees = rays.declare(graph, scene, upload_collision_views(graph, scene, scatter, due), proxies);
    const PopulationTables tables = population.upload(graph);
    const gpu::Buffer rule_rows = graph.upload("particles.rules", rules);
    const gpu::Kernel kernel(scene.with_graphs(shaders::collide_particles, GraphCode::masks),
                             shaders::CollideParticlesConstants{.ray_features = trees.features() | rays_find_labels,
                                                                .scene_features = scene.features()});
    const float stride = seconds_per_dispatch(slots, adapter.info.is_cpu);
    for (auto left = uint(longest / stride) + 1; left > 0; --left) {
        // The last one takes whatever rounding has left.
        const float most_seconds = left == 1 ? 2 * stride : stride;
        graph.compute("particles.collide", kernel, in_rows(divide_up(population.groups, gpu::subgroups_per_group)),
                      [=](gpu::Pass& pass) {
                          for (const gpu::Buffer& states : tables.states) pass.modify(states);
                          return CollideParticlesParameters{.rays = trees.read(pass),
                                                            .emitters = pass.read(tables.emitters),
                                                            .rules = pass.read(rule_rows),
                                                            .poses = pass.read(tables.poses),
                                                            .batches = pass.read(tables.batches),
                                                            .batch_count = tables.batch_count,
                                                            .run_length = run_length,
                                                            .most_seconds = most_seconds};
                      });
    }
}

}  // namespace oriel
