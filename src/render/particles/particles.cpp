#include "render/particles/particles.h"

#include <algorithm>
#include <bit>
#include "proxy/components/particles.h"
#include "render/particles/population.h"
#include "shaders/allot_tiles.h"
#include "shaders/bin_sprites.h"
#include "shaders/draw_sorted_sprites.h"
#include "shaders/draw_sprites.h"
#include "shaders/move_particles.h"

namespace oriel {
namespace {

/// Queues begin with room for no more, since most of so many may be out of sight.
constexpr uint most_expected_sprites = 1u << 21;
constexpr uint expected_entries_per_tile = 32;

Population count_population(const SceneHandles& scene, const ViewSet& views, std::span<const ViewProxy> proxies,
                            const EmitterStates& states) {
    Population population(particles_per_group);
    for (uint view = 0; view < views.count(); ++view) {
        const auto world = WorldId(views.rows[view].world);
        const dvec3 eye = dvec3(views.rows[view].origin_high) + dvec3(views.rows[view].origin_low);
        for (const auto& [place, held] : scene.effects->of(world)) {
            if (!held.proxy.get<ParticlesComponent>() || !passes_mask(views.rows[view].flags, held.visibility_layers))
                continue;
            population.add(held, states.find(proxies[view], held), scene.clocks->seconds(world), view, eye);
        }
    }
    return population;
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
                                                  particles.sorted_tiles.append(pass),
                                                  particles.mixed_tiles.append(pass), tile_count};
                  });
    bin(true);
}

}  // namespace

Particles move_particles(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                         std::span<const ViewProxy> proxies, const EmitterStates& states, const Lights& lights,
                         const Waters& waters, const ParticleSettings& settings) {
    if (!settings.enabled) return {};
    Population population = count_population(scene, views, proxies, states);
    if (population.batches.empty()) return {};
    const PopulationTables tables = population.upload(graph);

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
        .emitters = tables.emitters,
        .sprites = sprites,
        .shapes = graph.create_buffer("sprite shapes", std::uint64_t{sprites.capacity} * sizeof(SpriteShape)),
        .tiles = graph.create_buffer("particle tiles", std::uint64_t{tile_count} * sizeof(ParticleTile)),
        .tiles_per_view = tiles_per_view,
        .entries = queues.add("particles.tiles", {sizeof(uint), expected_entries}),
        .sorted_tiles = add_bounded_queue(graph, "particles.sorted", {sizeof(uint), tile_count, 1}),
        .mixed_tiles = add_bounded_queue(graph, "particles.mixed", {sizeof(uint), tile_count, 1})};

    const gpu::Kernel kernel(shaders::move_particles,
                             shaders::MoveParticlesConstants{.any_lit = population.any_lit,
                                                             .any_colliding = !tables.states.empty(),
                                                             .light_features = lights.features(false, false)});
    graph.compute("particles.move", kernel, in_rows(population.groups), [=](gpu::Pass& pass) {
        for (const gpu::Buffer& own : tables.states) pass.read(own);
        return MoveParticlesParameters{.views = pass.read(particles.views),
                                       .light = lights.read(pass),
                                       .water = waters.read(pass),
                                       .emitters = pass.read(particles.emitters),
                                       .stages = pass.read(tables.stages),
                                       .poses = pass.read(tables.poses),
                                       .batches = pass.read(tables.batches),
                                       .sprites = sprites.append(pass),
                                       .shapes = pass.write(particles.shapes),
                                       .wide = wide.append(pass),
                                       .batch_count = tables.batch_count};
    });
    bin_sprites(graph, particles, wide, threads_per_group);
    return particles;
}

void draw_particles(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const Particles& particles,
                    const Waters& waters, const Layers& layers, uint side, const gpu::Image& hdr) {
    if (!particles || (!layers && side == particles_behind_layers)) return;
    const auto draw = [&](const gpu::Shader& shader, const Queue& tiles) {
        graph.compute("particles.draw", shader, tiles.dispatch(), [=](gpu::Pass& pass) {
            return DrawParticlesParameters{.tables = tables_of(pass, particles, pass.read(particles.tiles)),
                                           .entries = particles.entries.consume(pass),
                                           .drawn = tiles.consume(pass),
                                           .emitters = pass.read(particles.emitters),
                                           .visibility = pass.read(visible.pixels),
                                           .layers = layers.read(pass),
                                           .water = waters.read(pass),
                                           .source = pass.sample(hdr),
                                           .target = pass.write(hdr),
                                           .largest_value = largest_value(hdr),
                                           .side = side};
        });
    };
    draw(shaders::draw_sorted_sprites, particles.sorted_tiles);
    draw(shaders::draw_sprites, particles.mixed_tiles);
}

}  // namespace oriel
