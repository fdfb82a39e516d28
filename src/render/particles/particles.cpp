#include "render/particles/particles.h"

#include <algorithm>
#include <bit>
#include <glm/trigonometric.hpp>

#include "base/error.h"
#include "proxy/components/particles.h"
#include "render/particles/emitter_batches.h"
#include "shaders/allot_tiles.h"
#include "shaders/bin_sprites.h"
#include "shaders/draw_sprites.h"
#include "shaders/move_particles.h"

namespace oriel {
namespace {

/// In all views of a frame together.
constexpr std::uint64_t max_moved_particles = 1u << 30;
/// Queues begin with room for no more, since most of so many may be out of sight.
constexpr uint most_expected_sprites = 1u << 21;
constexpr uint expected_entries_per_tile = 32;
constexpr double beat_seconds = 40;

struct Population {
    std::vector<Emitter> emitters;
    std::vector<LifeStage> stages;
    std::vector<EmitterBatch> batches;
    uint groups = 0;
    std::uint64_t particles = 0;
    bool any_lit = false;
};

Emitter make_row(const EffectStore::Held& held, const dvec3& eye, double seconds) {
    const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
    Emitter row{.origin = dvec3(held.world_from_entity[3]) - eye,
                .acceleration = emitter.gravity + emitter.drag * emitter.wind,
                .drag = emitter.drag,
                .color = emitter.color,
                .lifetime = emitter.lifetime,
                .speed = emitter.speed,
                .size = emitter.size,
                .frames = emitter.frames,
                .shape = uint(emitter.shape),
                .spread = glm::radians(emitter.spread),
                .turbulence = emitter.turbulence,
                .turbulence_size = emitter.turbulence_size,
                .beat = float(glm::fract(seconds / beat_seconds)),
                .intensity = emitter.intensity,
                .stage_count = uint(emitter.life.size()),
                .lit = emitter.lit,
                .additive = emitter.blending == ParticleBlending::additive,
                .image = held.image ? held.image->sampled_index() : no_particle_texture,
                .softness = emitter.softness,
                .raggedness = emitter.raggedness,
                .depth_fade = emitter.depth_fade,
                .turn = glm::radians(emitter.turn),
                .spin = glm::radians(emitter.spin),
                .stretch = emitter.stretch};
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 side(held.world_from_entity[axis]);
        row.shape_axes[axis] = side * (emitter.extent[axis] / 2.0);
        row.axes[axis] = side / std::max(glm::length(side), 1e-30);
    }
    return row;
}

void add_emitter(Population& population, const EffectStore::Held& held, const ViewSet& views, uint view,
                 double seconds) {
    const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
    const std::vector<EmitterBatch> batches = live_batches(emitter, seconds);
    if (batches.empty()) return;
    for (EmitterBatch batch : batches) {
        batch.emitter = uint(population.emitters.size());
        batch.first_group = population.groups;
        population.groups += divide_up(batch.count, particles_per_group);
        population.particles += batch.count;
        population.batches.push_back(batch);
    }
    if (std::uint64_t{population.groups} * particles_per_group > max_moved_particles) {
        fail_for_size("the views of a frame have more than {} particles in all; draw fewer at once",
                      max_moved_particles);
    }
    Emitter& row = population.emitters.emplace_back(
        make_row(held, dvec3(views.rows[view].origin_high) + dvec3(views.rows[view].origin_low), seconds));
    row.view = view;
    row.first_stage = uint(population.stages.size());
    for (const auto& [at, size, color] : emitter.life) population.stages.push_back({color, at, size});
    population.any_lit |= emitter.lit;
}

Population count_population(const SceneHandles& scene, const ViewSet& views) {
    Population population;
    for (uint view = 0; view < views.count(); ++view) {
        const auto world = WorldId(views.rows[view].world);
        for (const auto& [place, held] : scene.effects->of(world)) {
            if (held.proxy.get<ParticlesComponent>())
                add_emitter(population, held, views, view, scene.clocks->seconds(world));
        }
    }
    population.stages.resize(population.stages.size() + 2);  // for a loop's idle turn on lavapipe
    return population;
}

gpu::Groups in_rows(uint groups) {
    return {{std::min(groups, groups_per_row), divide_up(groups, groups_per_row), 1}};
}

SpriteTables tables_of(gpu::Pass& pass, const Particles& particles, DeviceAddress tiles) {
    return {pass.read(particles.views), particles.sprites.consume(pass), pass.read(particles.shapes), tiles,
            particles.tiles_per_view};
}

/// Counts each tile's sprites, gives it room for them, and lists them there.
void bin_sprites(gpu::Graph& graph, const Particles& particles, const Queue& wide, uint threads_per_group) {
    const auto bin = [&](bool fills) {
        for (const bool is_wide : {false, true}) {
            graph.compute(fills ? "particles.list" : "particles.count",
                          {shaders::bin_sprites, shaders::BinSpritesConstants{.fills = fills, .takes_wide = is_wide}},
                          (is_wide ? wide : particles.sprites).dispatch(), [=](gpu::Pass& pass) {
                              return BinSpritesParameters{tables_of(pass, particles, pass.accumulate(particles.tiles)),
                                                          wide.consume(pass),
                                                          fills ? particles.entries.append(pass) : QueueAccess{}};
                          });
        }
    };
    graph.fill("particles.clear", particles.tiles, 0);
    bin(false);
    const auto tile_count = uint(particles.tiles.size / sizeof(ParticleTile));
    graph.compute("particles.allot", shaders::allot_tiles, in_rows(divide_up(tile_count, threads_per_group)),
                  [=](gpu::Pass& pass) {
                      return AllotTilesParameters{pass.modify(particles.tiles), particles.entries.append(pass),
                                                  tile_count};
                  });
    bin(true);
}

}  // namespace

Particles move_particles(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                         const Lights& lights, const Waters& waters, const ParticleSettings& settings) {
    if (!settings.enabled) return {};
    const Population population = count_population(scene, views);
    if (population.batches.empty()) return {};

    const uint threads_per_group = gpu::subgroups_per_group * graph.device().adapter().subgroup_size;
    const uvec2 tiles_per_view = divide_up(views.largest, uvec2(particle_tile_size));
    const uint tile_count = tiles_per_view.x * tiles_per_view.y * views.count();
    // A power of two, so that frames reuse their memory as the count wavers.
    const uint expected = std::bit_ceil(uint(std::min<std::uint64_t>(population.particles, most_expected_sprites)));
    const Queue sprites = queues.add("particles.sprites", {sizeof(Sprite), expected, threads_per_group});
    const Queue wide = queues.add("particles.wide", {sizeof(uint), expected, gpu::subgroups_per_group});
    const uint expected_entries =
        2 * expected + std::min(tile_count * expected_entries_per_tile, most_expected_sprites);
    const Particles particles{
        .views = views.table,
        .emitters = graph.upload("particles.emitters", population.emitters),
        .sprites = sprites,
        .shapes = graph.create_buffer("sprite shapes", std::uint64_t{sprites.capacity} * sizeof(SpriteShape)),
        .tiles = graph.create_buffer("particle tiles", std::uint64_t{tile_count} * sizeof(ParticleTile)),
        .tiles_per_view = tiles_per_view,
        .entries = queues.add("particles.tiles", {sizeof(uint), expected_entries})};

    const gpu::Buffer stages = graph.upload("particles.stages", population.stages);
    const gpu::Buffer batches = graph.upload("particles.batches", population.batches);
    const gpu::Kernel kernel(shaders::move_particles,
                             shaders::MoveParticlesConstants{.any_lit = population.any_lit,
                                                             .light_features = lights.features(false, false)});
    graph.compute("particles.move", kernel, in_rows(population.groups),
                  [=, batch_count = uint(population.batches.size())](gpu::Pass& pass) {
                      return MoveParticlesParameters{.views = pass.read(particles.views),
                                                     .light = lights.read(pass),
                                                     .water = waters.read(pass),
                                                     .emitters = pass.read(particles.emitters),
                                                     .stages = pass.read(stages),
                                                     .batches = pass.read(batches),
                                                     .sprites = sprites.append(pass),
                                                     .shapes = pass.write(particles.shapes),
                                                     .wide = wide.append(pass),
                                                     .batch_count = batch_count};
                  });
    bin_sprites(graph, particles, wide, threads_per_group);
    return particles;
}

void draw_particles(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const Particles& particles,
                    const Waters& waters, const Layers& layers, uint side, const gpu::Image& hdr) {
    if (!particles || (!layers && side == particles_behind_layers)) return;
    graph.compute("particles.draw", shaders::draw_sprites, gpu::Groups{uvec3(particles.tiles_per_view, views.count())},
                  [=](gpu::Pass& pass) {
                      return DrawParticlesParameters{.tables = tables_of(pass, particles, pass.read(particles.tiles)),
                                                     .entries = particles.entries.consume(pass),
                                                     .emitters = pass.read(particles.emitters),
                                                     .visibility = pass.read(visible.pixels),
                                                     .layers = layers.read(pass),
                                                     .water = waters.read(pass),
                                                     .source = pass.sample(hdr),
                                                     .target = pass.write(hdr),
                                                     .largest_value = largest_value(hdr),
                                                     .side = side};
                  });
}

}  // namespace oriel
